"""The primes that are compiled, and the sizes that serve all others."""

# Each is named after its family of curves. A new prime is one row.
PRIMES = {
    "m251": 2**251 - 9,
    "curve25519": 2**255 - 19,
    "m444": 2**444 - 17,
    "curve448": 2**448 - 2**224 - 1,
    "m506": 2**506 - 45,
    "m510": 2**510 - 75,
    "m521": 2**521 - 1,
    "m379": 2**379 - 19,
    "m384": 2**384 - 317,
    "m488": 2**488 - 17,
    "m512": 2**512 - 569,
}

# The largest modulus of each size. A prime that is known at run time takes the first that fits.
SIZES = {f"any{bits}": 2**bits - 1 for bits in range(192, 577, 64)}

MODULI = PRIMES | SIZES
