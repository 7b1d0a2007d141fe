"""Giving what is exported its public address."""

import sys


def publish(module_name: str) -> None:
    """Makes this module the `__module__` of what it exports, so that pickles and tracebacks hold
    public names, which do not move. `dir` then lists only the exports."""
    module = vars(sys.modules[module_name])
    for name in module["__all__"]:
        if callable(value := module.get(name)) and "._" in value.__module__:
            value.__module__ = module_name
    module["__dir__"] = lambda: [*module["__all__"], *(x for x in module if x.startswith("__"))]
