"""The families that have names: the one catalog, for C and for Python.

A family is named after its Montgomery curve v^2 = u^3 + A u^2 + u, and so is its row in primes.py.
That curve has p + 1 - trace points, and its twist p + 1 + trace. The core derives the Edwards
curves, the maps and the generators by the rules of docs/custom-curves.md. A row says where a
standard or a paper chose otherwise.
"""

import math
from typing import NamedTuple

from .primes import PRIMES

NATH_SARKAR_256 = "Nath and Sarkar, 256-bit level"
NATH_SARKAR_128 = "Nath and Sarkar, 128- and 224-bit levels"
LONGA = "Longa"
DERIVED = "derived here"


class Curve(NamedTuple):
    name: str
    source: str
    aliases: str = ""  # with spaces between them
    eddsa_prefix: str = ""  # by default "SigEd:", the name and a zero byte
    eddsa_hash: str = "SHAKE256"


class Family(NamedTuple):
    montgomery: Curve
    birational: Curve
    isogenous: Curve
    A: int
    base_u: int
    trace: int
    is_delta_odd: bool = False  # the rules take the even root for delta, and for c
    is_c_odd: bool = False
    isogenous_generator: tuple[int, int] = (0, 0)  # a published one that the rules do not give
    message_hash: str = "SHAKE256"  # which expands a message, as in section 5.3 of RFC 9380
    group: str = ""  # Ristretto on the birational curve if a = -1, or else Decaf on the other
    uniform_scalar_bytes: int = 0  # of hash_to_scalar: RFC 9497's, or 16 more than an element

    @property
    def name(self) -> str:
        return self.montgomery.name

    @property
    def p(self) -> int:
        return PRIMES[self.name]

    def order_and_cofactor(self, of_twist: bool = False) -> tuple[int, int]:
        points = self.p + 1 + (self.trace if of_twist else -self.trace)
        return points // (points & -points), points & -points

    def security_bits(self) -> float:
        order, _ = min(self.order_and_cofactor(), self.order_and_cofactor(of_twist=True))
        return round(math.log2(order) / 2, 1)


FAMILIES = (
    Family(
        Curve("m506", NATH_SARKAR_256, aliases="M[996558] M[p506-45,996558]"),
        Curve("m506-edwards", NATH_SARKAR_256),
        Curve("m506-isogenous", NATH_SARKAR_256),
        A=996558,
        base_u=4,  # the paper prints 3, which lies on the twist
        trace=-19587639977056826538369786572101204896213015129921826625390573256729619965768,
        is_delta_odd=True,
        group="decaf506",
        uniform_scalar_bytes=80,
    ),
    Family(
        Curve("m510", NATH_SARKAR_256, aliases="M[952902] M[p510-75,952902]"),
        Curve("m510-edwards", NATH_SARKAR_256),
        Curve("m510-isogenous", NATH_SARKAR_256),
        A=952902,
        base_u=4,
        trace=-19884495666077238533644268897086532947075186094837862676865212493280994429746,
    ),
    Family(
        Curve("m521", NATH_SARKAR_256, aliases="M[1504058] M[p521-1,1504058]"),
        Curve("m521-edwards", NATH_SARKAR_256),
        Curve(
            "e521",
            "Aranha, Barreto, Pereira and Ricardini",
            aliases="Ed521",
            eddsa_prefix="SigEd521",
        ),
        A=1504058,
        base_u=8,
        trace=1350219053034006823156430521675130544287619844856204906474540600343116434623060,
        is_delta_odd=True,
        isogenous_generator=(
            1571054894184995387535939749894317568645297350402905821437625181152304994381188529632591196067604100772673927915114267193389905003276673749012051148356041324,
            12,
        ),
        group="decaf521",
        uniform_scalar_bytes=82,
    ),
    Family(
        Curve("m251", NATH_SARKAR_128, aliases="M[4698] M[p251-9,4698]"),
        Curve("m251-edwards", NATH_SARKAR_128),
        Curve("curve1174", "Bernstein, Hamburg, Krasnova and Lange"),
        A=4698,
        base_u=3,
        trace=45330879683285730139092453152713398836,
        isogenous_generator=(
            1582619097725911541954547006453739763381091388846394833492296309729998839514,
            3037538013604154504764115728651437646519513534305223422754827055689195992590,
        ),
    ),
    Family(
        Curve("curve25519", "RFC 7748", aliases="X25519 M[486662] M[p255-19,486662]"),
        Curve(
            "edwards25519",
            "RFC 7748",
            aliases="Ed25519",
            eddsa_prefix="SigEd25519 no Ed25519 collisions",
            eddsa_hash="SHA_512",
        ),
        Curve("curve25519-isogenous", DERIVED),
        A=486662,
        base_u=9,
        trace=-221938542218978828286815502327069187962,
        is_c_odd=True,
        message_hash="SHA_512",
        group="ristretto255",
        uniform_scalar_bytes=64,
    ),
    Family(
        Curve("m444", NATH_SARKAR_128, aliases="M[4058] M[p444-17,4058]"),
        Curve("m444-edwards", NATH_SARKAR_128),
        Curve("m444-isogenous", NATH_SARKAR_128),
        A=4058,
        base_u=3,
        trace=1476684977375320102217344152447990422453455265275070644102415138948,
    ),
    Family(
        Curve("curve448", "RFC 7748", aliases="X448 M[156326] M[p448-224-1,156326]"),
        Curve("curve448-edwards", "RFC 7748"),
        Curve(
            "edwards448",
            "Hamburg; RFC 7748",
            aliases="Ed448 Ed448-Goldilocks",
            eddsa_prefix="SigEd448",
        ),
        A=156326,
        base_u=5,
        trace=28312320572429821613362531907042076847709625476988141958474579766324,
        group="decaf448",
        uniform_scalar_bytes=64,
    ),
    Family(
        Curve("m379", DERIVED, aliases="M[573222] M[p379-19,573222]"),
        Curve("m379-edwards", DERIVED),
        Curve("ted37919", LONGA),
        A=573222,
        base_u=36,
        trace=1701190984422421935871013310688512126207353207632256851014,
    ),
    Family(
        Curve("m384", DERIVED, aliases="M[46226] M[p384-317,46226]"),
        Curve("m384-edwards", DERIVED),
        Curve("numsp384t1", "MSR ECCLib 2.0"),
        A=46226,
        base_u=7,
        trace=2915150563784264644521987817914634859367562231715170736336,
        is_delta_odd=True,
        isogenous_generator=(
            15036125802256117689826381944627842401589702320449753058704349480699075663949267691386565644340073617678447356701662,
            20100364321802040946145162758565441742863571506804664680312926373846226693737944244291258800048443861143682372768658,
        ),
    ),
    Family(
        Curve("m488", DERIVED, aliases="M[58778] M[p488-17,58778]"),
        Curve("m488-edwards", DERIVED),
        Curve("ed48817", LONGA),
        A=58778,
        base_u=2,
        trace=28522888890061486894793143712893639046002413180743473242830612204240963468,
    ),
    Family(
        Curve("m512", DERIVED, aliases="M[313186] M[p512-569,313186]"),
        Curve("m512-edwards", DERIVED),
        Curve("numsp512t1", "MSR ECCLib 2.0"),
        A=313186,
        base_u=6,
        trace=135804187920895390181347146214574795169329167032651013705223397198513333120020,
        is_delta_odd=True,
        isogenous_generator=(
            11708548530329167931572163815725686567241360277417808318854966793020048844180429941817917531476524823530656489967733640308575205502414605773557195543959550,
            5710787903907851790113419320850166821821012044686493175697734256068382570545075308297061931607692361407177020964283612123658855231109730671453849753155041,
        ),
    ),
)
