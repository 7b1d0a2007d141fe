// mont256._native. It is one translation unit, since each further unit would compile pybind11
// again.
#include "bindings/agreement.hpp"
#include "bindings/batch.hpp"
#include "bindings/ephemeral.hpp"
#include "bindings/hashing.hpp"
#include "bindings/signing.hpp"

// Operations are functions, not methods: to call a pybind11 method allocates a bound-method object.
PYBIND11_MODULE(_bindings, module, py::mod_gil_not_used()) {
    mont256::bind_buffers(module);
    mont256::bind_curves(module);
    mont256::bind_scalars(module);
    mont256::bind_points(module);
    mont256::bind_hashing(module);
    mont256::bind_keys(module);
    mont256::bind_agreement(module);
    mont256::bind_signing(module);
    mont256::bind_batch(module);
    mont256::bind_ephemeral(module);
}

// Before 3.12, pybind11 would wait for ever in a subinterpreter, for the GIL that it already holds.
PyMODINIT_FUNC PyInit__native() {
    if (PY_VERSION_HEX < 0x030C0000 && PyInterpreterState_Get() != PyInterpreterState_Main()) {
        PyErr_SetString(PyExc_ImportError,
                        "before Python 3.12, mont256 can be imported only in the main interpreter; "
                        "under mod_wsgi, set WSGIApplicationGroup %{GLOBAL}");
        return nullptr;
    }
    return PyInit__bindings();
}
