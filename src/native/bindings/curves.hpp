// Back ends, families and their curves.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "bindings/objects.hpp"

namespace mont256 {

constexpr char BACKEND_CAPSULE[] = "mont256.backend", FIELD_CAPSULE[] = "mont256.prime_table";

template <typename Table> const Table *contents(py::handle capsule, const char *name) {
    const void *table = PyCapsule_GetPointer(capsule.ptr(), name);
    if (table == nullptr)
        throw py::error_already_set();
    return static_cast<const Table *>(table);
}

inline const prime_table *tables_for(const number &p, py::handle field) {
    const auto *tables = contents<prime_table>(field, FIELD_CAPSULE);
    require(p.word[0] % 2 == 1 && p.word[0] % 8 != 1, "the core cannot take this p");
    require(api_tables_serve(tables, &p), "the tables are for another prime");
    return tables;
}

// A family of the catalog is derived on its first use, so that the import derives nothing.
class Family {
  public:
    Family(const family_parameters *row, const prime_table *tables) : row_(row), tables_(tables) {}
    explicit Family(curve_family *built) : built_(built) {}
    ~Family() { api_family_free(built_); }

    template <typename Build> static curve_family *build(Build make) {
        curve_family *family = nullptr;
        short_call([&] { family = make(); });
        return family != nullptr ? family : throw std::bad_alloc();
    }

    const curve_family *get() {
        curve_family *family = built_.load(std::memory_order_acquire);
        if (family != nullptr)
            return family;
        curve_family *built = build([&] { return api_family_new(row_, tables_); });
        if (built_.compare_exchange_strong(family, built))
            return built;
        api_family_free(built);
        return family;
    }

  private:
    const family_parameters *row_ = nullptr;
    const prime_table *tables_ = nullptr;
    std::atomic<curve_family *> built_{nullptr};
};

struct Curve {
    std::shared_ptr<Family> family;
    size_t member;
};

// Sets of forms.
constexpr unsigned ON_MONTGOMERY = 1 << MONTGOMERY, ON_GROUP = 1 << GROUP,
                   ON_EDWARDS = 1 << BIRATIONAL | 1 << ISOGENOUS,
                   WITH_KEYS = ON_MONTGOMERY | 1 << EPHEMERAL,
                   WITH_POINTS = ON_MONTGOMERY | ON_EDWARDS | ON_GROUP;

inline const mont256_curve *curve_of(py::handle owner, unsigned forms) {
    const Curve &curve = as<Curve>(owner).value;
    const mont256_curve *found = &curve.family->get()->member[curve.member];
    require(found->name[0] != 0 && (forms >> found->form & 1), "the curve has the wrong form");
    return found;
}

inline py::dict available_backends() {
    py::dict backends;
    for (size_t i = 0; const backend *available = api_backend(i); i++)
        backends[available->name] = py::capsule(available, BACKEND_CAPSULE);
    return backends;
}

inline py::object prime_tables(py::handle chosen, py::handle p) {
    const number prime = number_of(p);
    const auto *tables = api_prime_tables(contents<backend>(chosen, BACKEND_CAPSULE), &prime);
    require(tables != nullptr, "the core cannot take this p");
    return py::capsule(tables, FIELD_CAPSULE);
}

inline py::list read_catalog() {
    using namespace py::literals;
    py::list rows;
    for (size_t i = 0; const family_parameters *row = api_catalog(i); i++) {
        py::list names, aliases;
        for (const curve_names &member : row->names)
            names.append(member.name), aliases.append(member.aliases);
        rows.append(py::dict("names"_a = names, "aliases"_a = aliases, "p"_a = integer_of(row->p),
                             "A"_a = integer_of(row->A), "base_u"_a = integer_of(row->base_u),
                             "order"_a = integer_of(row->order), "cofactor"_a = row->cofactor,
                             "twist_order"_a = integer_of(row->twist_order),
                             "twist_cofactor"_a = row->twist_cofactor,
                             "security_bits"_a = row->security_bits));
    }
    return rows;
}

inline std::shared_ptr<Family> named_family(size_t index, py::handle field) {
    const family_parameters *row = api_catalog(index);
    require(row != nullptr, "the catalog has no such row");
    return std::make_shared<Family>(row, tables_for(row->p, field));
}

inline const char *fitting(const std::string &name) {
    require(!name.empty() && name.size() < NAME_MAX_SIZE, "the name does not fit");
    return name.c_str();
}

inline std::shared_ptr<Family> custom_family(const py::dict &row, py::handle field) {
    family_parameters given = {};
    std::string names[GROUP];
    for (size_t form = 0; form < FAMILY_MEMBERS; form++) {
        if (form < GROUP)
            names[form] = row["names"].cast<py::list>()[form].cast<std::string>();
        given.names[form] = {form < GROUP ? fitting(names[form]) : "", "", "", SHAKE256};
    }
    given.p = number_of(row["p"]), given.A = number_of(row["A"]);
    given.base_u = number_of(row["base_u"]), given.order = number_of(row["order"]);
    given.cofactor = row["cofactor"].cast<unsigned>();
    require(given.order.word[0] % 2 == 1 && (given.cofactor == 4 || given.cofactor == 8),
            "the core cannot take this order or cofactor");
    const prime_table *tables = tables_for(given.p, field);
    return std::make_shared<Family>(Family::build([&] { return api_family_new(&given, tables); }));
}

inline py::object new_curve(py::handle type, std::shared_ptr<Family> family, size_t member) {
    require(family && member < FAMILY_MEMBERS, "the family has no such member");
    New<Curve> curve(type, nullptr);
    *curve.get() = {std::move(family), member};
    return curve;
}

inline void bind_curves(py::module_ &module) {
    bind_base<Curve>(module, "mont256._native.Owner");
    py::class_<Family, std::shared_ptr<Family>>(module, "Family", py::module_local());
    module.def("available_backends", &available_backends);
    module.def("prime_tables", &prime_tables);
    module.def("catalog", &read_catalog);
    module.def("named_family", &named_family);
    module.def("custom_family", &custom_family);
    module.def("new_curve", &new_curve);
    module.def("edwards_d", [](py::handle curve) {
        return integer_of(curve_of(curve, ON_EDWARDS)->edwards->d);
    });
    module.def("signs_with_sha_512",
               [](py::handle curve) { return curve_of(curve, ON_EDWARDS)->eddsa_hash == SHA_512; });
}

} // namespace mont256
