"""The serial formulas for a prime that is known only at run time.

There are no limbs to lower them to, so each field operation is printed as a call of
field/element_runtime.h. The formulas see a `Variable` where they would see an `Element`.
"""

from .formulas.functions import SERIAL
from .formulas.signatures import BITS, TERM, Function, Record


class Body:
    def __init__(self) -> None:
        self.declarations: list[str] = []
        self.calls: list[list[str]] = []  # each a function, and the addresses that it takes

    def call(self, function: str, *operands: "Variable", gives: str = TERM) -> "Variable":
        name = f"t{len(self.declarations)}"
        self.declarations.append(f"{gives} {name};")
        self.calls.append([function, f"&{name}", *(operand.address for operand in operands)])
        return Variable(self, f"&{name}")


class Variable:
    def __init__(self, body: Body, address: str) -> None:
        self.body, self.address = body, address

    def __add__(self, other: "Variable") -> "Variable":
        return self.body.call("fe_sum", self, other)

    def __sub__(self, other: "Variable") -> "Variable":
        return self.body.call("fe_difference", self, other)

    def __mul__(self, other: "Variable") -> "Variable":
        return self.body.call("fe_product", self, other)

    def square(self) -> "Variable":
        return self.body.call("fe_square", self)

    def top_bit(self) -> "Variable":
        return self

    def take_top_bit(self) -> "Variable":
        return self.body.call("fe_take_top_bit", self, gives=BITS)

    def unless(self, bits: "Variable", other: "Variable") -> "Variable":
        return self.body.call("fe_select", bits, other, self)

    def set(self, value: "Variable") -> None:
        calls = self.body.calls
        if calls and calls[-1][1] == value.address:  # That call writes here instead.
            calls[-1][1] = self.address
            self.body.declarations.pop()
        else:
            calls.append(["fe_copy", self.address, value.address])


def functions() -> list[str]:
    """Montgomery's form has no cheaper product by a small constant, so one ladder serves."""
    return [
        _print(function)
        for function in (SERIAL.wide_ladder(), *SERIAL.points(1), *SERIAL.points(-1))
    ]


def _print(function: Function) -> str:
    body, parameters = Body(), ["const ring *m"]
    arguments: list[Variable | list[Variable]] = []
    for name, kind in function.parameters.items():
        c_type = kind.name if isinstance(kind, Record) else kind
        parameters.append(f"{'const ' * bool(arguments)}{c_type} *{name}")
        if isinstance(kind, Record):
            arguments.append([Variable(body, f"&{name}->{member}") for member, _ in kind.members()])
        else:
            arguments.append(Variable(body, name))
    function.formula(*arguments)

    lines = [f"{name}(m, {', '.join(addresses)});" for name, *addresses in body.calls]
    if function.looped:
        parameters.append("unsigned count")
        lines = ["do {", *(f"    {line}" for line in lines), "} while (--count > 0);"]
    text = "".join(f"    {line}\n" for line in [*body.declarations, *lines])
    return f"FE_FUNCTION void {function.name}({', '.join(parameters)}) {{\n{text}}}\n"
