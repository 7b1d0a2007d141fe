// Scalars, and their operators.
#pragma once

#include "bindings/curves.hpp"

namespace mont256 {

// Its owner is the Montgomery curve of its family.
using Scalar = Wiping<number>;

constexpr size_t MAX_UNIFORM_BYTES = 1024;

// The value of a scalar that must be of this owner's family. The same family may have been built on
// two back ends, so families are compared by name.
inline const number &value_for(py::handle owner, Object<Scalar> &scalar) {
    if (scalar.owner != owner.ptr() && strcmp(curve_of(owner, WITH_POINTS)->family->member->name,
                                              curve_of(scalar.owner, ON_MONTGOMERY)->name) != 0) {
        owner.attr("_refuse_scalar")(py::handle(&scalar.base));
        throw py::value_error("the scalar is of another family");
    }
    return scalar.value;
}

// Any object with __index__, modulo the order.
inline number reduced(py::handle owner, py::handle integer) {
    const auto exact = py::reinterpret_steal<py::object>(PyNumber_Index(integer.ptr()));
    if (!exact)
        throw py::error_already_set();
    return number_of(exact.attr("__mod__")(owner.attr("order")));
}

// One operand is a scalar, and the other may be an integer.
template <api_scalar_operation operation> py::object combine(py::handle left, py::handle right) {
    Object<Scalar> *a = find<Scalar>(left), *b = find<Scalar>(right), *self = a ? a : b;
    number integer;
    if (!a || !b) {
        if (!PyIndex_Check((a ? right : left).ptr()))
            return not_implemented();
        integer = reduced(self->owner, a ? right : left);
    }
    const number *x = a ? &a->value : &integer, *y = b ? &value_for(self->owner, *b) : &integer;
    const mont256_curve *curve = curve_of(self->owner, ON_MONTGOMERY);
    New<Scalar> out(py::type::handle_of(&self->base), self->owner);
    check(self->owner, operation(curve, out.get(), x, y));
    return out;
}

inline py::object negate_scalar(py::handle self) {
    const Object<Scalar> &a = as<Scalar>(self);
    const number zero = {};
    New<Scalar> out(py::type::handle_of(self), a.owner);
    check(a.owner,
          api_scalar_subtract(curve_of(a.owner, ON_MONTGOMERY), out.get(), &zero, &a.value));
    return out;
}

inline int is_nonzero(PyObject *self) {
    const number zero = {};
    return !api_scalar_equal(&find<Scalar>(self)->value, &zero);
}

inline std::optional<bool> equal_scalars(py::handle self, py::handle other) {
    const Object<Scalar> &a = as<Scalar>(self);
    if (const Object<Scalar> *b = find<Scalar>(other))
        return a.owner == b->owner && api_scalar_equal(&a.value, &b->value);
    try {
        if (PyIndex_Check(other.ptr())) {
            const number integer = reduced(a.owner, other);
            return api_scalar_equal(&a.value, &integer);
        }
    } catch (const py::error_already_set &error) {
        if (!error.matches(PyExc_TypeError)) // An array has an __index__, which fails.
            throw;
    }
    return std::nullopt;
}

// A new scalar, which `fill(curve, out)` computes.
template <typename Fill> py::object new_scalar(py::handle type, py::handle owner, Fill fill) {
    const mont256_curve *curve = curve_of(owner, ON_MONTGOMERY);
    New<Scalar> out(type, owner);
    check(owner, short_call([&] { return fill(curve, out.get()); }));
    return out;
}

inline py::object scalar_of_integer(py::handle type, py::handle owner, py::handle integer) {
    const number value = reduced(owner, integer);
    return new_scalar(type, owner, [&](auto, number *out) { *out = value; });
}

inline py::object read_scalar(py::handle type, py::handle owner, py::handle data) {
    const Input bytes(data);
    require(bytes.size > 0 && bytes.size <= KEY_MAX, "an argument has the wrong size");
    return new_scalar(type, owner,
                      [&](auto curve, number *out) { return api_scalar_read(curve, out, bytes); });
}

inline py::object reduce_scalar(py::handle type, py::handle owner, py::handle data) {
    const Input bytes(data);
    require(bytes.size <= MAX_UNIFORM_BYTES, "an argument has the wrong size");
    return new_scalar(type, owner,
                      [&](auto curve, number *out) { api_scalar_reduce(curve, out, bytes); });
}

// Padded with zeros.
inline py::bytes write_scalar(py::handle self, size_t size) {
    const Object<Scalar> &scalar = as<Scalar>(self);
    Output out(size);
    std::fill_n(out.data(), size, 0);
    api_number_write(out.data(), std::min<size_t>(size, KEY_MAX), &scalar.value);
    return out.hand_over();
}

inline void bind_scalars(py::module_ &module) {
    bind_base<Scalar>(
        module, "mont256._native.Scalar",
        {binary<combine<api_scalar_add>>(Py_nb_add),
         binary<combine<api_scalar_subtract>>(Py_nb_subtract),
         binary<combine<api_scalar_multiply>>(Py_nb_multiply),
         binary<combine<api_scalar_divide>>(Py_nb_true_divide),
         {Py_nb_negative, reinterpret_cast<void *>(as_slot<negate_scalar, PyObject *>)},
         {Py_nb_bool, reinterpret_cast<void *>(is_nonzero)},
         equality<equal_scalars>()});
    module.attr("MAX_UNIFORM_BYTES") = MAX_UNIFORM_BYTES;
    module.def("scalar_of_integer", &scalar_of_integer);
    module.def("read_scalar", &read_scalar);
    module.def("reduce_scalar", &reduce_scalar);
    module.def("random_scalar", [](py::handle type, py::handle owner) {
        return new_scalar(type, owner, api_scalar_random);
    });
    module.def("write_scalar", &write_scalar);
    module.def("scalar_to_integer",
               [](py::handle self) { return integer_of(as<Scalar>(self).value); });
}

} // namespace mont256
