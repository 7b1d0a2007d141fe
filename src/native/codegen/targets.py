"""Every target and every back end. The build and the dispatch tables are written from this file."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from .fields.adx import Adx
from .fields.avx2 import Avx2
from .fields.field import Field
from .fields.ifma import Ifma, IfmaBatch
from .fields.montgomery import (
    MontgomeryAdx,
    MontgomeryAvx2,
    MontgomeryIfma,
    MontgomeryNeon,
    MontgomeryPortable,
)
from .fields.neon import Neon
from .fields.paired import Paired
from .fields.portable import Portable
from .formulas.functions import ACROSS_LANES, IN_EACH_LANE, SERIAL, Form, at_run_time
from .machines.arm import NeonFunction
from .machines.assembly import AssemblyFunction
from .machines.x86_scalar import ScalarFunction
from .machines.x86_vector import Avx2Function, IfmaFunction, PairedIfmaFunction, WideIfmaFunction
from .primes import PRIMES, SIZES

SHORT_BITS = 256  # so short a product is mostly latency, which wider words only add to


class Target(NamedTuple):
    """One way to compile a prime. field/table.c says which tables its form and lanes give."""

    name: str
    field: type[Field[Any]]
    form: Form
    lanes: int = 1
    machine: type[AssemblyFunction] | None = None  # without one, it is printed as C
    needs: str = ""  # features in dispatch/cpu.h
    c_flags: Sequence[str] = ()  # for the C around the generated functions
    # Formulas call these kernels, and inline the others.
    ladder_calls: Collection[str] = ()  # powers do as the ladder does
    point_calls: Collection[str] = ()
    inlines_up_to: int = 0  # limbs: up to so many, the ladder calls no kernel
    # The field and the kernels for a size. A target without this field serves no size.
    runtime_field: type[Field[Any]] | None = None
    runtime_calls: Collection[str] = ()
    stand_in: str = ""  # the target to use instead for sizes, and for primes up to SHORT_BITS

    @property
    def backend(self) -> str:
        return self.name.partition("_")[0]

    def serves(self, prime: str) -> bool:
        if prime in SIZES:
            return self.runtime_field is not None
        return not self.stand_in or PRIMES[prime].bit_length() > SHORT_BITS

    def adapted_to(self, prime: str) -> "Target":
        """This target as it compiles a prime or a size that it serves."""
        if prime in PRIMES or self.runtime_field is None:
            return self
        form, calls = at_run_time(self.form), self.runtime_calls
        return self._replace(
            field=self.runtime_field, form=form, ladder_calls=calls, point_calls=calls
        )

    @property
    def is_emulated(self) -> bool:
        return self.machine is None and self.lanes > 1

    def emulated(self) -> "Target":
        """The same instructions as C, for any CPU."""
        return self._replace(machine=None, needs="", c_flags=["-Wno-psabi"])


class Backend(NamedTuple):
    """The target that does each task."""

    name: str
    field: str  # single products and roots
    ladder: str  # one ladder, and points
    batch: str  # many ladders or roots, and combs
    fermat_test: str = "fermat_serial"  # of ephemeral/fermat.h


_PRODUCTS = "product", "square"
_LONG_KERNELS = *_PRODUCTS, "small_product_plus", "to_term"

_PORTABLE = Target(
    "portable",
    Portable,
    SERIAL,
    ladder_calls=_LONG_KERNELS,
    point_calls=_LONG_KERNELS,
    runtime_field=MontgomeryPortable,
    runtime_calls=_PRODUCTS,
)
_ADX = Target(
    "adx",
    Adx,
    SERIAL,
    machine=ScalarFunction,
    needs="CPU_ADX",
    point_calls=_PRODUCTS,
    runtime_field=MontgomeryAdx,
    runtime_calls=_PRODUCTS,
)
_AVX2 = Target(
    "avx2",
    Avx2,
    ACROSS_LANES,
    lanes=4,
    machine=Avx2Function,
    needs="CPU_AVX2",
    c_flags=["-mavx2"],
    runtime_field=MontgomeryAvx2,
    runtime_calls=_PRODUCTS,
)
# Inlined, a step of 18 limbs would not fit an instruction cache of 32 KiB.
_AVX2_BATCH = _AVX2._replace(
    name="avx2_batch",
    form=IN_EACH_LANE,
    ladder_calls=(*_PRODUCTS, "sum", "difference"),
    point_calls=(*_PRODUCTS, "sum", "difference"),
    inlines_up_to=16,
    runtime_field=None,
)
_IFMA = Target(
    "ifma",
    Ifma,
    ACROSS_LANES,
    lanes=4,
    machine=IfmaFunction,
    needs="CPU_IFMA",
    c_flags=["-mavx512f", "-mavx512vl", "-mavx512ifma"],
    runtime_field=MontgomeryIfma,
)
_IFMA_PAIRED = _IFMA._replace(
    name="ifma_paired",
    field=Paired,
    lanes=8,
    machine=PairedIfmaFunction,
    needs="CPU_IFMA | CPU_WHOLE_512",
    runtime_field=None,
    stand_in="ifma",
)
_IFMA_BATCH = _IFMA._replace(
    name="ifma_batch",
    field=IfmaBatch,
    form=IN_EACH_LANE,
    lanes=8,
    machine=WideIfmaFunction,
    runtime_field=None,
)
# Every aarch64 CPU that runs Linux or macOS has NEON.
_NEON = Target(
    "neon", Neon, ACROSS_LANES, lanes=4, machine=NeonFunction, runtime_field=MontgomeryNeon
)
_NEON_BATCH = _NEON._replace(name="neon_batch", form=IN_EACH_LANE, runtime_field=None)

TARGETS = {
    t.name: t
    for t in (
        _PORTABLE,
        _ADX,
        _AVX2,
        _AVX2_BATCH,
        _IFMA,
        _IFMA_PAIRED,
        _IFMA_BATCH,
        _NEON,
        _NEON_BATCH,
    )
}

# Best first. Rows of one name are adjacent, and a CPU gets the first that it can run.
BACKENDS = (
    Backend("ifma", "adx", "ifma_paired", "ifma_batch", "fermat_in_lanes"),
    Backend("ifma", "portable", "ifma_paired", "ifma_batch", "fermat_in_lanes"),
    Backend("ifma", "adx", "ifma", "ifma_batch", "fermat_in_lanes"),
    Backend("ifma", "portable", "ifma", "ifma_batch", "fermat_in_lanes"),
    Backend("avx2", "adx", "avx2", "avx2_batch"),
    Backend("avx2", "portable", "avx2", "avx2_batch"),
    Backend("adx", "adx", "adx", "adx"),
    Backend("neon", "portable", "neon", "neon_batch"),
    Backend("portable", "portable", "portable", "portable"),
)


def targets_for(
    architecture: str, emulated: Collection[str] = (), without: Collection[str] = ()
) -> dict[str, Target]:
    """The targets of a build, which may print some back ends as C and leave out others."""
    kept = (t for t in TARGETS.values() if t.backend not in without)
    targets = (t.emulated() if t.backend in emulated else t for t in kept)
    return {t.name: t for t in targets if not t.machine or t.machine.architecture == architecture}
