"""The rows with d = 3 mod 8 of Miele and Lenstra's table 2, in the order of the search.

Where 4 p = u^2 + d v^2, the curve y^2 = x^3 + a x + b has p + 1 - u or p + 1 + u points. a and b
are polynomials in r, constant term first. r is a square root of the radicand, or a cube root if a
and b have three terms. The paper's b for d = 427 has the factor 1099951, which must be 1099952.
"""

from typing import NamedTuple


class Row(NamedTuple):
    d: int
    a: tuple[int, ...]
    b: tuple[int, ...]
    radicand: int = 0


ROWS = (
    Row(3, a=(0,), b=(16,)),
    Row(11, a=(-9504,), b=(365904,)),
    Row(19, a=(-608,), b=(5776,)),
    Row(43, a=(-13760,), b=(621264,)),
    Row(67, a=(-117920,), b=(15585808,)),
    Row(163, a=(-34790720,), b=(78984748304,)),
    Row(91, a=(-330512, -91728), b=(103479376, 28700672), radicand=13),
    Row(115, a=(-1444400, -645840), b=(944794000, 422522880), radicand=5),
    Row(187, a=(-51626960, -12521520), b=(201921077072, 48973056000), radicand=17),
    Row(235, a=(-367070000, -164157840), b=(3828113058000, 1711984189440), radicand=5),
    Row(403, a=(-90581987600, -25122923280), b=(14839725995696784, 4115799460864000), radicand=13),
    Row(427, a=(-177865244480, -22773310560), b=(40831914778466000, 5227990969929728), radicand=61),
    Row(51, a=(-245616, -59568), b=(66257296, 16069760), radicand=17),
    Row(123, a=(-580796160, -90705120), b=(7619012947280, 1189889913856), radicand=41),
    Row(
        267,
        a=(-12015034710000, -1273591132080),
        b=(22669954896444717008, 2403010413007120000),
        radicand=89,
    ),
    Row(35, a=(-226800, -105840), b=(60858000, 27095040), radicand=5),
    Row(243, a=(-1560, 0, 720), b=(32258, -11124, -7704), radicand=3),
)
