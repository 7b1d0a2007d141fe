// The base classes of curves, keys, scalars and points, from which the package derives its own.
//
// They are plain types of CPython, which hold their value in place: to make an object through
// pybind11 would cost more than a product of scalars.
#pragma once

#include "bindings/buffers.hpp"

#include <structmember.h> // after Python.h

namespace mont256 {

struct Head {
    PyObject base;
    PyObject *owner; // its curve or group; NULL if it is itself a curve or group
};

template <typename Value> struct Object : Head {
    Value value;

    static void destroy(PyObject *self) {
        PyTypeObject *type = Py_TYPE(self);
        reinterpret_cast<Object *>(self)->value.~Value();
        Py_XDECREF(reinterpret_cast<Object *>(self)->owner);
        type->tp_free(self);
        Py_DECREF(type);
    }

    // Each interpreter has types of its own, but they all have `destroy` as their tp_dealloc.
    static bool is_base_of(PyTypeObject *type) {
        while (type != nullptr && type->tp_dealloc != destroy)
            type = type->tp_base;
        return type != nullptr;
    }
};

// NULL for an object of another type.
template <typename Value> Object<Value> *find(py::handle object) {
    const bool is_one = Object<Value>::is_base_of(Py_TYPE(object.ptr()));
    return is_one ? reinterpret_cast<Object<Value> *>(object.ptr()) : nullptr;
}

template <typename Value> Object<Value> &as(py::handle object) {
    if (Object<Value> *found = find<Value>(object))
        return *found;
    throw py::type_error("an argument has the wrong type");
}

// A new object of a class that derives from Value's base, with a value of zeros.
template <typename Value> struct New : py::object {
    New(py::handle type, py::handle owner) {
        auto *kind = reinterpret_cast<PyTypeObject *>(type.ptr());
        if (!PyType_Check(type.ptr()) || !Object<Value>::is_base_of(kind))
            throw py::type_error("an argument has the wrong type");
        if ((m_ptr = kind->tp_alloc(kind, 0)) == nullptr)
            throw py::error_already_set();
        reinterpret_cast<Head *>(m_ptr)->owner = owner.inc_ref().ptr();
        new (get()) Value();
    }

    Value *get() const { return &reinterpret_cast<Object<Value> *>(m_ptr)->value; }
    Value *operator->() const { return get(); }
};

// A function that may throw, as a slot of a type.
template <auto function, typename... Arguments> PyObject *as_slot(Arguments... arguments) {
    try {
        return function(arguments...).release().ptr();
    } catch (py::error_already_set &error) {
        error.restore();
    } catch (const py::builtin_exception &error) {
        error.set_error();
    } catch (const std::bad_alloc &) {
        PyErr_NoMemory();
    }
    return nullptr;
}

template <auto function> PyType_Slot binary(int slot) {
    return {slot, reinterpret_cast<void *>(as_slot<function, PyObject *, PyObject *>)};
}

inline py::object not_implemented() {
    return py::reinterpret_borrow<py::object>(Py_NotImplemented);
}

// `equal` gives nothing for an operand that it does not know.
template <std::optional<bool> equal(py::handle, py::handle)>
py::object compare(PyObject *self, PyObject *other, int operation) {
    const auto is_equal =
        operation == Py_EQ || operation == Py_NE ? equal(self, other) : std::nullopt;
    return is_equal ? py::bool_(*is_equal == (operation == Py_EQ)) : not_implemented();
}

template <auto equal> PyType_Slot equality() {
    const auto function = as_slot<compare<equal>, PyObject *, PyObject *, int>;
    return {Py_tp_richcompare, reinterpret_cast<void *>(function)};
}

// `name` is static, and begins with the module's name.
template <typename Value>
void bind_base(py::module_ &module, const char *name, std::vector<PyType_Slot> slots = {}) {
    static PyMemberDef members[] = {{"_owner", T_OBJECT_EX, offsetof(Head, owner), READONLY, {}},
                                    {}};
    slots.push_back({Py_tp_dealloc, reinterpret_cast<void *>(Object<Value>::destroy)});
    slots.push_back({Py_tp_members, members});
    slots.push_back({});
    PyType_Spec spec = {name, sizeof(Object<Value>), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE |
                            Py_TPFLAGS_DISALLOW_INSTANTIATION,
                        slots.data()};
    const auto type = py::reinterpret_steal<py::object>(PyType_FromSpec(&spec));
    if (!type)
        throw py::error_already_set();
    module.attr(strrchr(name, '.') + 1) = type;
}

} // namespace mont256
