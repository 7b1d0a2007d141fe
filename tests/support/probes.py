"""The native core through ctypes, below the checks of the package."""

import ctypes
import hashlib
import itertools
from ctypes import byref, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p

FIELD_CAPSULE = b"mont256.prime_table"  # a capsule does not copy its name
FEATURES = {"adx": 1, "avx2": 2, "ifma": 4, "whole 512": 32}
HASHES = "shake_256", "sha3_256", "sha256", "sha384", "sha512"  # in the order of hash_kind
NUMBER_BYTES = 80
Number = c_uint64 * (NUMBER_BYTES // 8)


class Modulus(ctypes.Structure):
    _fields_ = (("value", Number), ("bits", ctypes.c_uint))


class Span(ctypes.Structure):
    _fields_ = (("data", c_char_p), ("size", c_size_t))


def number(value=0):
    return Number.from_buffer_copy(int(value).to_bytes(NUMBER_BYTES, "little"))


def value_of(number):
    return int.from_bytes(number, "little")


def modulus(value):
    return byref(Modulus(number(value), value.bit_length()))


class Core:
    def __init__(self, directory):
        self.library = library = ctypes.CDLL(str(directory / "libprobe_core.so"))
        library.probe_table.restype = c_void_p
        library.probe_backend_name.restype = c_char_p

    def _table(self, backend, p):
        table = self.library.probe_table(backend.encode(), number(p))
        assert table
        return c_void_p(table)

    def features(self, leaf1_ecx, leaf7_ebx, xcr0, leaf1_eax=0, amd_widths=0):
        words = (c_uint32 * 5)(leaf1_ecx, leaf7_ebx, xcr0, leaf1_eax, amd_widths)
        bits = self.library.cpu_features(words)
        return {name for name, bit in FEATURES.items() if bits & bit}

    def backends_for(self, features):
        bits = sum(FEATURES[name] for name in features)
        names = (self.library.probe_backend_name(bits, index) for index in itertools.count())
        return [name.decode() for name in itertools.takewhile(bool, names)]

    def divide(self, x, y, m):
        out = number()
        self.library.modular_divide(out, number(x), number(y), modulus(m))
        return value_of(out)

    def shorten(self, x, y, m):
        top, bottom = number(), number()
        self.library.modular_shorten.restype = ctypes.c_bool
        is_negative = self.library.modular_shorten(top, bottom, number(x), number(y), modulus(m))
        return value_of(top) * (-1 if is_negative else 1), value_of(bottom)

    def divsteps(self, m):
        return self.library.modular_divide(number(), number(1), number(1), modulus(m))

    def ladder(self, backend, curve, k, u):
        fraction, a24 = (Number * 2)(number(u), number(1)), number((curve.A + 2) // 4)
        self.library.probe_ladder(
            self._table(backend, curve.p), fraction, number(k), curve.bits, a24
        )
        return tuple(map(value_of, fraction))

    def sum_and_difference(self, backend, curve, a, b):
        both = number(a), number(b)
        self.library.probe_sum_and_difference(self._table(backend, curve.p), *both)
        return tuple(map(value_of, both))

    def in_ring(self, m, x, y, data):
        out = (Number * 4)()
        self.library.probe_ring(out, number(m), number(x), number(y), data, c_size_t(len(data)))
        return list(map(value_of, out))

    def digest(self, function, name, size, *pieces):
        """Calls probe_hash or probe_hkdf, with hashlib's name of the hash."""
        out = ctypes.create_string_buffer(size or hashlib.new(name).digest_size)
        spans = (Span * len(pieces))(*((piece, len(piece)) for piece in pieces))
        arguments = HASHES.index(name), out, c_size_t(size), spans, c_size_t(len(pieces))
        getattr(self.library, f"probe_{function}")(*arguments)
        return out.raw

    def fermat(self, function, numbers):
        passed, packed = (
            (ctypes.c_bool * len(numbers))(),
            (Number * len(numbers))(*map(number, numbers)),
        )
        bits = int(numbers[0]).bit_length()
        getattr(self.library, function)(passed, packed, c_size_t(len(numbers)), bits)
        return list(passed)

    def field_capsule(self, backend, p):
        """This library's table, in the form in which the package takes one."""
        signature = ctypes.PYFUNCTYPE(ctypes.py_object, c_void_p, c_char_p, c_void_p)
        new_capsule = signature(("PyCapsule_New", ctypes.pythonapi))
        return new_capsule(self._table(backend, p), FIELD_CAPSULE, None)

    def square_roots(self, backend, curve, ratios):
        """For each (u, v), whether it is a square, and the root."""
        roots = (Number * len(ratios))()
        fractions = (Number * (2 * len(ratios)))(*map(number, itertools.chain(*ratios)))
        table = self._table(backend, curve.p)
        squares = self.library.field_square_roots(table, roots, fractions, len(ratios))
        return [(bool(squares >> i & 1), value_of(root)) for i, root in enumerate(roots)]


class Functions:
    """The generated functions of one field on one target."""

    def __init__(self, directory, target, prime):
        self.library = ctypes.CDLL(str(directory / f"libprobe_{target}_{prime}.so"))

    def store(self, limbs):
        out = number()
        self.library.probe_store(out, (c_uint64 * len(limbs))(*limbs))
        return value_of(out)

    def call(self, name, arguments, count=1):
        function = ctypes.CFUNCTYPE(None).in_dll(self.library, f"probe_{name}")
        return call_on_words(function, arguments, count)


def call_on_words(function, arguments, count):
    """Returns the first argument as the function leaves it.

    An argument is a list of words, and a word is a tuple of lanes. A list that is given twice is
    passed at one address.
    """
    buffers = {id(words): _aligned([*itertools.chain(*words)]) for words in arguments}
    function(*(buffers[id(words)] for words in arguments), count)
    lanes = [iter(buffers[id(arguments[0])])] * len(arguments[0][0])
    return list(zip(*lanes, strict=True))


def _aligned(values):
    memory = ctypes.create_string_buffer(8 * len(values) + 64)
    array = (c_uint64 * len(values)).from_buffer(memory, -ctypes.addressof(memory) % 64)
    array[:] = values
    return array
