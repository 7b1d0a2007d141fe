// How every binding calls api/: with enough stack, and without the GIL if the call is long.
//
// The Python layer checks arguments and words the errors that users see. The checks in these files
// only keep a wrong call from touching memory. Whatever may be secret arrives as py::handle,
// because pybind11's own TypeError prints the arguments.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <thread>

#include "bindings/stack.hpp"

extern "C" {
#include "api/internal.h"
}

namespace py = pybind11;

namespace mont256 {

inline void require(bool condition, const char *otherwise) {
    if (!condition)
        throw py::value_error(otherwise);
}

// A daemon thread that wants the GIL back while Python shuts down is unwound, and destructors would
// then touch Python's objects. Such a thread sleeps here instead, as it does from Python 3.14.
struct UnlessUnwound {
    bool is_passed = false;
    ~UnlessUnwound() {
        while (!is_passed)
            std::this_thread::sleep_for(std::chrono::hours(1));
    }
};

struct Idle {
    void operator()() const {}
};

// The work must not throw. Work that returns no status counts as MONT256_OK.
template <typename Work, typename Other = Idle>
mont256_status short_call(Work work, Other meanwhile = {}) {
    mont256_status status = MONT256_OK;
    const auto run = [&] {
        if constexpr (std::is_void_v<decltype(work())>)
            work();
        else
            status = work();
    };
    return with_enough_stack(run, meanwhile) ? status : MONT256_OUT_OF_MEMORY;
}

template <typename Work, typename Other = Idle>
mont256_status long_call(Work work, Other meanwhile = {}) {
    UnlessUnwound guard;
    PyThreadState *thread = PyEval_SaveThread();
    const mont256_status status = short_call(work, meanwhile);
    PyEval_RestoreThread(thread);
    guard.is_passed = true;
    return status;
}

// The curve or group words the error. `row` is that of a batch.
[[noreturn]] inline void refuse(py::handle owner, const char *cause, py::handle row = Py_None) {
    const py::object error = owner.attr("_refusal")(cause, row);
    py::set_error(py::type::handle_of(error), error);
    throw py::error_already_set();
}

inline void check(py::handle owner, mont256_status status) {
    if (status != MONT256_OK)
        refuse(owner, api_status_name(status));
}

// Python's integers are not constant-time, so these two are for public or declared values.
inline number number_of(py::handle integer) {
    const py::bytes bytes = integer.attr("to_bytes")(KEY_MAX, "little");
    number out;
    api_number_read(&out, {reinterpret_cast<uint8_t *>(PyBytes_AS_STRING(bytes.ptr())), KEY_MAX});
    return out;
}

inline py::object integer_of(const number &x) {
    const py::bytes bytes(nullptr, KEY_MAX);
    api_number_write(reinterpret_cast<uint8_t *>(PyBytes_AS_STRING(bytes.ptr())), KEY_MAX, &x);
    return py::handle(reinterpret_cast<PyObject *>(&PyLong_Type))
        .attr("from_bytes")(bytes, "little");
}

} // namespace mont256
