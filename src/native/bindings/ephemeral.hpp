// Finding an ephemeral curve, and making its family.
#pragma once

#include "bindings/curves.hpp"

namespace mont256 {

inline std::shared_ptr<Family> ephemeral_family(const std::string &name, py::handle p,
                                                const py::tuple &coefficients, py::handle base_x,
                                                bool is_twist_secure, py::handle field) {
    const bool is_montgomery = coefficients.size() == 1;
    const ephemeral_parameters given = {fitting(name),
                                        number_of(p),
                                        number_of(coefficients[0]),
                                        is_montgomery ? number{} : number_of(coefficients[1]),
                                        number_of(base_x),
                                        is_montgomery ? 4u : 1u,
                                        is_twist_secure};
    const prime_table *size = tables_for(given.p, field);
    require(given.p.word[0] % 4 == 3 && size->field == nullptr, "the core cannot take this p");
    return std::make_shared<Family>(
        Family::build([&] { return api_family_of_ephemeral(&given, size); }));
}

class Sieve {
  public:
    Sieve(py::handle chosen, const py::list &ds, uint16_t bound)
        : test_(contents<backend>(chosen, BACKEND_CAPSULE)->fermat) {
        require(!ds.empty() && ds.size() <= SIEVE_MAX_ROWS, "the sieve cannot take that many rows");
        uint16_t d[SIEVE_MAX_ROWS];
        const size_t rows = ds.size();
        for (size_t row = 0; row < rows; row++)
            d[row] = ds[row].cast<uint16_t>();
        if (long_call([&] { api_sieve_init(&table_, d, rows, bound); }) != MONT256_OK)
            throw std::bad_alloc();
    }

    // The caller ensures that p and both orders have exactly `bits` bits, and that the cofactor
    // divides the orders.
    size_t scan(py::handle u, const py::list &vs, unsigned shift, uint16_t length, size_t first,
                unsigned bits, unsigned cofactor, bool both_orders) const {
        require(vs.size() == table_.rows && shift < bits && (cofactor == 1 || cofactor == 4) &&
                    bits >= FERMAT_MIN_BITS + 2 && bits <= FERMAT_MAX_BITS,
                "the sieve cannot take this segment");
        sieve_segment segment = {number_of(u), {}, shift, length};
        for (size_t row = 0; row < table_.rows; row++)
            segment.v[row] = number_of(vs[row]);
        const scan_goal goal = {bits, cofactor, both_orders, test_};
        std::vector<uint8_t> marks(table_.rows * length);
        size_t found = 0;
        if (long_call(
                [&] { found = api_sieve_scan(&table_, &segment, marks.data(), &goal, first); }))
            throw std::bad_alloc();
        return found;
    }

  private:
    sieve_table table_;
    fermat_test *test_;
};

inline void bind_ephemeral(py::module_ &module) {
    module.def("ephemeral_family", &ephemeral_family);
    py::class_<Sieve>(module, "Sieve", py::module_local())
        .def(py::init<py::handle, const py::list &, uint16_t>())
        .def("scan", &Sieve::scan);
}

} // namespace mont256
