"""Field elements with Python's operators, so that a formula reads as it is printed.

An operand of the wrong type is converted, once. So no formula can miss a carry.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from ..fields.montgomery import Modulus, Montgomery
from ..ir import opcodes as op
from ..ir.program import Program
from ..ir.values import Block, Call, Instruction, Opcode, Place, Value
from .signatures import FACTOR, MODULUS, SMALL, TERM, WORDS, Function, Record, Types

# For each method of a field that can be a function of its own: the result, and then the operands.
KERNELS = {
    "product": {"out": TERM, "a": FACTOR, "b": FACTOR},
    "square": {"out": TERM, "a": FACTOR},
    "small_product_plus": {"out": FACTOR, "a": FACTOR, "small": SMALL, "b": TERM},
    "sum": {"out": FACTOR, "a": TERM, "b": TERM},
    "difference": {"out": FACTOR, "a": TERM, "b": TERM},
    "to_factor": {"out": FACTOR, "a": TERM},
    "to_term": {"out": TERM, "a": FACTOR},
}

# These have no form in Montgomery's arithmetic.
KERNELS_THAT_WRAP = "small_product_plus", "to_term"


def kernel(method: str) -> Function:
    def formula(out: Element, *operands: Element) -> None:
        out.set(out.scope.apply(method, *operands))

    return Function(f"fe_{method}", KERNELS[method], formula)


def emit(function: Function, types: Types, called: Collection[str] = ()) -> Program:
    """The instructions of a function. It calls the kernels that are named, and inlines the rest."""
    blocks = [types.block(*x, function.may_alias) for x in function.parameters.items()]
    modulus = [types.block("m", MODULUS, may_alias=False)] * types.is_at_run_time
    code = Program(function.name, [blocks[0], *modulus, *blocks[1:]], function.looped)
    scope = Scope(code, types, called)
    function.formula(*map(scope.variables, function.parameters.values(), blocks))
    return scope.code


class Scope:
    """The function that is being emitted."""

    def __init__(self, code: Program, types: Types, called: Collection[str]) -> None:
        self.code, self.types, self.called = code, types, called
        self.field: Any = types.field(types.layout, code)
        self._temporaries = 0
        self._modulus = code.parameters[1:2] if types.is_at_run_time else []
        for block in self._modulus:
            words = [code.in_memory(op.load, Place(block, i)) for i in range(len(block.bounds))]
            numbers = zip(*[iter(words)] * types.layout.limbs, strict=True)
            modulus = Modulus(*([x for x in limbs if x.bound] for limbs in numbers))
            assert isinstance(self.field, Montgomery)
            self.field.modulus, self.field.largest_term = modulus, types.bounds[TERM]

    def variables(self, kind: str | Record, block: Block) -> "Element | list[Element]":
        place = Place(block, 0)
        if isinstance(kind, str):
            return Element(self, kind, place=place)
        elements = []
        for _, type_name in kind.members():
            elements.append(Element(self, type_name, place=place))
            place = place.plus(len(self.types.words(type_name)))
        return elements

    def temporary(self, type_name: str) -> Place:
        self._temporaries += 1
        return Place(self.types.block(f"e{self._temporaries}", type_name), 0)

    def apply(self, method: str, *operands: "Element") -> "Element":
        result, *types = KERNELS[method].values()
        operands = tuple(map(Element.to, operands, types))
        if method not in self.called:
            limbs = getattr(self.field, method)(*(operand.limbs for operand in operands))
            is_unchanged = limbs is operands[0].limbs  # a conversion that this field has no need of
            return Element(self, result, limbs, operands[0].place if is_unchanged else None)
        parameters = [self.types.block(*parameter) for parameter in KERNELS[method].items()]
        places = [self.temporary(result), *(operand.stored() for operand in operands)]
        parameters[1:1], places[1:1] = self._modulus, (Place(block, 0) for block in self._modulus)
        self.code.emit_all(op.call, detail=Call(f"fe_{method}", parameters, places))
        return Element(self, result, place=places[0])


class Element:
    """A value of one of the types in signatures.py, in limbs or at a place in memory or both."""

    def __init__(
        self, scope: Scope, type_name: str, limbs: Any = None, place: Place | None = None
    ) -> None:
        self.scope, self.type, self.place = scope, type_name, place
        self._converted: Element | None = None
        if limbs is not None:
            self.limbs = limbs

    @cached_property
    def limbs(self) -> Any:
        """In the field's own form, or a list of words, or one word."""
        place, types = self.stored(), self.scope.types
        offsets = range(len(types.words(self.type)))
        words = [self.scope.code.in_memory(op.load, place.plus(i)) for i in offsets]
        if self.type not in types.bounds:
            return words if self.type == WORDS else words[0]
        return self.scope.field.from_words(words, types.bounds[self.type])

    def stored(self) -> Place:
        if self.place is None:
            self.place = self.scope.temporary(self.type)
            self._store_at(self.place)
        return self.place

    def to(self, type_name: str) -> "Element":
        if type_name == self.type:
            return self
        if self._converted is None:
            method = {FACTOR: "to_factor", TERM: "to_term"}[type_name]
            self._converted = self.scope.apply(method, self)
        return self._converted

    def set(self, value: "Element") -> None:
        """Overwrites this variable. Neither this object nor `value` may be read afterwards."""
        value, instructions = value.to(self.type), self.scope.code.instructions
        last = instructions[-1].detail if instructions else None
        if isinstance(last, Call) and last.arguments[0] == value.place:
            # The call that has just made the value writes it here instead.
            redirected = last._replace(arguments=[self.stored(), *last.arguments[1:]])
            instructions[-1] = Instruction(op.call, (), redirected)
            value.limbs = value.place = None
        else:
            value._store_at(self.stored())

    def _store_at(self, place: Place) -> None:
        if self.type in self.scope.types.bounds:
            words, bounds = self.scope.field.to_words(self.limbs)
            self.scope.types.admit(self.type, bounds)
        else:
            words = self.limbs if self.type == WORDS else [self.limbs]
        for i, word in enumerate(words):
            self.scope.code.emit_all(op.store, word, detail=place.plus(i))

    def __add__(self, other: "Element") -> "Element":
        return self.scope.apply("sum", self, other)

    def __sub__(self, other: "Element") -> "Element":
        return self.scope.apply("difference", self, other)

    def __mul__(self, other: "Element") -> "Element":
        return self.scope.apply("product", self, other)

    def square(self) -> "Element":
        return self.scope.apply("square", self)

    def times_small(self, small: "Element", plus: "Element") -> "Element":
        return self.scope.apply("small_product_plus", self, small, plus)

    # Secret decisions

    def top_bit(self) -> Value:
        """The top bit of a word of bits, as a mask."""
        return self.scope.code.emit(op.top_bit_mask, self.limbs)

    def take_top_bit(self) -> Value:
        """The same, and the next bit takes its place."""
        code, mask = self.scope.code, self.top_bit()
        code.emit_all(op.store, code.emit(op.drop_top_bit, self.limbs), detail=self.stored())
        return mask

    def unless(self, mask: Value, other: "Element") -> "Element":
        """This element, or `other` where the mask is set."""
        return self._like(self.scope.field.select(mask, other.to(self.type).limbs, self.limbs))

    # Across four lanes. Lanes and orders are public; a mask chooses between two of them in secret.

    def permute(self, *order: int | None) -> "Element":
        """Lane i takes lane order[i], or zero for None."""
        return self._like(self.scope.field.permute(self.limbs, order))

    def permute_secretly(self, mask: Value, if_clear: op.Order, if_set: op.Order) -> "Element":
        orders = map(self.scope.field.order, (if_clear, if_set))
        order = self._choose(op.constant_order, mask, *orders)
        return self._like(self.scope.field.permute_by(order, self.limbs))

    def blend(self, other: "Element", from_other: op.Lanes) -> "Element":
        return self._like(self.scope.field.blend(self.limbs, other.to(self.type).limbs, from_other))

    def add_or_subtract(self, other: "Element", subtract: op.Lanes) -> "Element":
        return self._plus_limbs(self.scope.field.negate_lanes(other.to(TERM).limbs, subtract))

    def add_or_subtract_secretly(
        self, other: "Element", mask: Value, if_clear: op.Lanes, if_set: op.Lanes
    ) -> "Element":
        lanes = map(self.scope.field.lanes, (if_clear, if_set))
        subtract = self._choose(op.constant_mask, mask, *lanes)
        return self._plus_limbs(self.scope.field.negate_if(subtract, other.to(TERM).limbs))

    def _plus_limbs(self, limbs: Sequence[Value]) -> "Element":
        return Element(self.scope, FACTOR, self.scope.field.sum(self.to(TERM).limbs, limbs))

    def _choose(self, constant: Opcode, mask: Value, if_clear: op.Order, if_set: op.Order) -> Value:
        choices = (self.scope.code.in_memory(constant, x) for x in (if_set, if_clear))
        return self.scope.code.emit(op.select, mask, *choices)

    def _like(self, limbs: Any) -> "Element":
        return Element(self.scope, self.type, limbs)
