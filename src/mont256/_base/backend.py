"""The choice of back end, made once, at import."""

import os

from .. import _native

BACKENDS = _native.available_backends()  # by name, best first
_AVAILABLE = tuple(BACKENDS)
_CHOSEN = os.environ.get("MONT256_BACKEND") or _AVAILABLE[0]

if _CHOSEN not in _AVAILABLE:
    raise ImportError(
        f"MONT256_BACKEND asks for the back end {_CHOSEN!r}, which this CPU or this build lacks; "
        f"unset it or choose from: {', '.join(_AVAILABLE)}"
    )


def backend() -> str:
    """The back end in use: the best available, unless MONT256_BACKEND names another."""
    return _CHOSEN


def available_backends() -> tuple[str, ...]:
    """The back ends that this CPU runs, best first."""
    return _AVAILABLE


def prime_tables(p: int, name: str = _CHOSEN) -> "_native.Field":
    """The tables for p on an available back end: those compiled for p, or else for its size."""
    return _native.prime_tables(BACKENDS[name], p)
