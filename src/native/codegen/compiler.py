"""All functions of one prime on one target, and the bounds under which all of them are safe."""

from collections.abc import Collection, Sequence
from itertools import cycle
from typing import NamedTuple

from .fields.layout import Layout
from .formulas import exchange
from .formulas.elements import KERNELS, KERNELS_THAT_WRAP, emit, kernel
from .formulas.functions import POWERS
from .formulas.signatures import BoundsWidenedError, Function, Types
from .ir.program import Program
from .ir.values import BoundError
from .targets import Target

Entry = tuple[Function, Collection[str]]  # with the kernels that it calls


class Unit(NamedTuple):
    target: Target
    types: Types
    functions: Sequence[Function]  # other than kernels
    programs: Sequence[Program]  # each after those that it calls


def compile_unit(target: Target, layout: Layout, all_kernels: bool = False) -> Unit:
    """Widens the bounds of factors and terms until no function's result can leave them.

    What is returned was emitted, and so checked, under the final bounds. They therefore hold after
    any sequence of these functions.
    """
    form, types = target.form, Types(target.field, layout)
    if types.is_at_run_time:
        ladders, signs = [form.wide_ladder(), form.weierstrass_ladder()], [1, -1]
        methods = [method for method in KERNELS if method not in KERNELS_THAT_WRAP]
    else:
        a = 1 if layout.p % 4 == 3 else -1  # as scheme/family.c chooses it
        ladders, signs, methods = [form.ladder(), form.wide_ladder()], [a], list(KERNELS)
    ladder_calls = target.ladder_calls if layout.limbs > target.inlines_up_to else ()
    chains = [*ladders, *(() if form.is_across else POWERS)]
    entries: list[Entry] = [(function, ladder_calls) for function in chains]
    entries += [(function, target.point_calls) for a in signs for function in form.points(a)]
    if not types.is_at_run_time:
        around = exchange.functions(form, layout.p.bit_length())
        entries += [(function, target.point_calls) for function in around]

    short: list[Entry] = [(kernel(method), ()) for method in methods]
    _emit_all(short, types)  # which settles the bounds before the long formulas are emitted
    programs = _emit_all([*entries, *short], types)
    formulas, kernels = programs[: len(entries)], programs[len(entries) :]

    wanted = {name for program in formulas for name in program.callees()}
    if types.is_at_run_time or not all_kernels:
        kernels = [program for program in kernels if program.name in wanted]
    return Unit(target, types, [function for function, _ in entries], [*kernels, *formulas])


def _emit_all(entries: Sequence[Entry], types: Types) -> list[Program]:
    """Goes round the functions until it has emitted all of them without widening a bound."""
    programs: dict[str, Program] = {}
    for function, called in cycle(entries):
        if function.name in programs:
            break
        try:
            programs[function.name] = emit(function, types, called)
        except BoundsWidenedError:
            programs.clear()
        except BoundError as error:
            raise BoundError(f"in {function.name}, {error}") from None
    return [programs[function.name] for function, _ in entries]
