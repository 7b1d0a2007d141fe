"""For `make demo`: one exchange on M506 beside X448, with no package but those of mont256."""

from functools import partial
from timeit import timeit

from cryptography.hazmat.primitives.asymmetric.x448 import X448PrivateKey

from mont256 import M506, PrivateKey, backend

makers = {
    f"M506 on {backend()}": partial(PrivateKey.generate, M506),
    "X448 in cryptography": X448PrivateKey.generate,
}
calls = [partial(make().exchange, make().public_key()) for make in makers.values()]
rounds = [[timeit(call, number=10) / 10 for call in calls] for _ in range(300)]
ours, theirs = best = list(map(min, zip(*rounds, strict=True)))
for name, seconds in zip(makers, best, strict=True):
    print(f"One exchange, {name}: {seconds * 1e6:.0f} microseconds")
print(f"M506 takes {ours / theirs:.2f} of the time.")
