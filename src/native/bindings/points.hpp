// Points and elements, and their operators.
#pragma once

#include "bindings/scalars.hpp"

namespace mont256 {

struct Point {
    Wiping<edwards_point> held;
    bool is_generator = false;                      // and so has its curve's comb
    std::shared_ptr<const Wiping<comb_table>> comb; // if it is precomputed

    bool has_comb() const { return is_generator || comb; }
};

constexpr edwards_point IDENTITY = {{}, {{1}}, {{1}}, {}};

// A point of the same class and owner as another.
struct NewLike : New<Point> {
    explicit NewLike(Object<Point> &other) : New(py::type::handle_of(&other.base), other.owner) {}
};

inline const edwards_point &held_for(py::handle owner, Object<Point> &point) {
    if (point.owner != owner.ptr()) {
        owner.attr("_refuse_point")(py::handle(&point.base));
        throw py::value_error("the point is on another curve");
    }
    return point.value.held;
}

inline py::object sum_of(Object<Point> &self, const edwards_point &p, const edwards_point &q,
                         bool subtract) {
    const mont256_curve *curve = curve_of(self.owner, WITH_POINTS);
    NewLike out(self);
    check(self.owner, short_call([&] { api_point_add(curve, &out->held, &p, &q, subtract); }));
    return out;
}

template <bool subtract> py::object add_points(py::handle left, py::handle right) {
    Object<Point> *p = find<Point>(left), *q = find<Point>(right);
    return p && q ? sum_of(*p, p->value.held, held_for(p->owner, *q), subtract) : not_implemented();
}

inline py::object negate_point(py::handle self) {
    return sum_of(as<Point>(self), IDENTITY, as<Point>(self).value.held, true);
}

// k is below 2^bits. If `bits` is 0, k is below the order, and the point's comb is used if it has
// one.
inline py::object multiple(Object<Point> &p, const number &k, unsigned bits = 0) {
    const mont256_curve *curve = curve_of(p.owner, WITH_POINTS);
    NewLike out(p);
    check(p.owner, long_call([&]() -> mont256_status {
              if (bits == 0 && p.value.has_comb())
                  return api_comb_multiply(curve, &out->held, p.value.comb.get(), &k);
              out->held = p.value.held;
              api_point_multiply(curve, &out->held, &k, bits ? bits : curve->family->order.m.bits);
              return MONT256_OK;
          }));
    return out;
}

inline py::object multiply_point(py::handle left, py::handle right) {
    if (!find<Point>(left))
        std::swap(left, right);
    Object<Point> &p = as<Point>(left);
    if (Object<Scalar> *k = find<Scalar>(right))
        return multiple(p, value_for(p.owner, *k));
    return PyIndex_Check(right.ptr()) ? left.attr("_times")(right) : not_implemented();
}

inline bool is_same_point(py::handle owner, const edwards_point &p, const edwards_point &q) {
    const mont256_curve *curve = curve_of(owner, WITH_POINTS);
    bool is_equal = false;
    check(owner, short_call([&] { is_equal = api_point_equal(curve, &p, &q); }));
    return is_equal;
}

inline std::optional<bool> equal_points(py::handle self, py::handle other) {
    const Object<Point> &p = as<Point>(self), *q = find<Point>(other);
    if (q == nullptr)
        return std::nullopt;
    return p.owner == q->owner && is_same_point(p.owner, p.value.held, q->value.held);
}

// A new point, which `fill(curve, out)` computes without the GIL.
template <typename Fill>
New<Point> new_point(py::handle type, py::handle owner, unsigned forms, Fill fill) {
    const mont256_curve *curve = curve_of(owner, forms);
    New<Point> out(type, owner);
    check(owner, long_call([&] { return fill(curve, &out->held); }));
    return out;
}

// For a point that comes from outside. If it equals the generator, it shares the generator's comb.
inline py::object recognised(py::handle owner, New<Point> point) {
    point->is_generator =
        is_same_point(owner, point->held, curve_of(owner, WITH_POINTS)->generator);
    return point;
}

inline py::object standard_point(py::handle type, py::handle owner, bool is_generator) {
    const mont256_curve *curve = curve_of(owner, WITH_POINTS);
    New<Point> out(type, owner);
    out->held = is_generator ? curve->generator : IDENTITY;
    out->is_generator = is_generator;
    return out;
}

inline py::object decode_point(py::handle type, py::handle owner, py::handle data) {
    const Exact bytes(data, curve_of(owner, ON_EDWARDS | ON_GROUP)->key_size);
    return recognised(owner, new_point(type, owner, WITH_POINTS, [&](auto curve, auto out) {
                          return api_point_decode(curve, out, bytes);
                      }));
}

inline py::bytes encode_point(py::handle self) {
    const Object<Point> &p = as<Point>(self);
    const mont256_curve *curve = curve_of(p.owner, ON_EDWARDS | ON_GROUP);
    Output out(curve->key_size);
    check(p.owner, long_call([&] { api_point_encode(curve, out.data(), &p.value.held); }));
    return out.hand_over();
}

// The coordinates are reduced. A y of None lifts a u.
inline py::object point_at(py::handle type, py::handle owner, py::handle x, py::handle y) {
    const bool is_lifted = y.is_none();
    const number first = number_of(x), second = is_lifted ? first : number_of(y);
    const unsigned forms = is_lifted ? ON_MONTGOMERY : ON_MONTGOMERY | ON_EDWARDS;
    return recognised(owner, new_point(type, owner, forms, [&](auto curve, auto out) {
                          return api_point_from_coordinates(curve, out, &first,
                                                            is_lifted ? nullptr : &second);
                      }));
}

inline py::tuple coordinates(py::handle self) {
    const Object<Point> &p = as<Point>(self);
    const mont256_curve *curve = curve_of(p.owner, ON_MONTGOMERY | ON_EDWARDS);
    Wiping<number> x, y;
    check(p.owner,
          short_call([&] { return api_point_to_coordinates(curve, &x, &y, &p.value.held); }));
    return py::make_tuple(integer_of(x), integer_of(y));
}

inline py::object map_point(py::handle type, py::handle to, py::handle from, py::handle point) {
    const edwards_point &p = held_for(from, as<Point>(point));
    const mont256_curve *source = curve_of(from, ON_MONTGOMERY | ON_EDWARDS);
    return new_point(type, to, source->form == MONTGOMERY ? ON_EDWARDS : ON_MONTGOMERY,
                     [&](auto curve, auto out) { api_point_map(curve, out, source, &p); });
}

// A new point and its comb, which `fill(curve, out, comb)` computes.
template <typename Fill>
py::object with_comb(py::handle type, py::handle owner, unsigned forms, Fill fill) {
    const auto comb = std::make_shared<Wiping<comb_table>>();
    New<Point> point = new_point(
        type, owner, forms, [&](auto curve, auto out) { return fill(curve, out, comb.get()); });
    point->comb = comb;
    return point;
}

inline py::object precomputed(py::handle self) {
    const Object<Point> &p = as<Point>(self);
    return with_comb(py::type::handle_of(self), p.owner, WITH_POINTS,
                     [&](auto curve, edwards_point *out, comb_table *comb) {
                         api_comb_build(curve, comb, &(*out = p.value.held));
                     });
}

// A multiplier is a scalar, or an integer below the number of points. The list of points keeps
// their combs alive, so no other thread may have that list.
inline py::object multiscalar(const py::list &scalars, const py::list &points, bool is_secret) {
    require(!points.empty() && scalars.size() == points.size(), "the lists do not match");
    Object<Point> &first = as<Point>(points[0]);
    const mont256_curve *curve = curve_of(first.owner, WITH_POINTS);
    WipedVector<number> k(points.size());
    WipedVector<edwards_point> p(points.size());
    std::vector<const comb_table *> combs(points.size());
    sum_terms terms = {p.size(), k.data(), p.data(), combs.data(), 0};
    const comb_table *of_generator = nullptr;
    for (size_t i = 0; i < p.size(); i++) {
        Object<Scalar> *scalar = find<Scalar>(scalars[i]);
        k[i] = scalar ? value_for(first.owner, *scalar) : number_of(scalars[i]);
        if (!scalar)
            terms.excess = MOST_EXCESS;
        Object<Point> &point = as<Point>(points[i]);
        p[i] = held_for(first.owner, point);
        if (point.value.is_generator && of_generator == nullptr)
            check(first.owner,
                  short_call([&] { return api_generator_comb(curve, &of_generator); }));
        combs[i] = point.value.is_generator ? of_generator : point.value.comb.get();
    }
    const auto sum = is_secret ? api_multiscalar : api_multiscalar_vartime;
    return new_point(py::type::handle_of(&first.base), first.owner, WITH_POINTS,
                     [&](auto, auto out) { return sum(curve, out, terms); });
}

inline void bind_points(py::module_ &module) {
    bind_base<Point>(module, "mont256._native.Point",
                     {binary<add_points<false>>(Py_nb_add),
                      binary<add_points<true>>(Py_nb_subtract),
                      binary<multiply_point>(Py_nb_multiply),
                      {Py_nb_negative, reinterpret_cast<void *>(as_slot<negate_point, PyObject *>)},
                      equality<equal_points>()});
    module.def("standard_point", &standard_point);
    module.def("decode_point", &decode_point);
    module.def("encode_point", &encode_point);
    module.def("point_at", &point_at);
    module.def("coordinates", &coordinates);
    module.def("map_point", &map_point);
    module.def("precomputed", &precomputed);
    module.def("has_comb", [](py::handle self) { return as<Point>(self).value.has_comb(); });
    module.def("multiple", [](py::handle self, py::handle k, unsigned bits) {
        require(bits <= MODULUS_MAX_BITS, "no multiplier is that long");
        return multiple(as<Point>(self), number_of(k), bits);
    });
    module.def("multiscalar", &multiscalar);
}

} // namespace mont256
