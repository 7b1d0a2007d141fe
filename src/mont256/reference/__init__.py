"""A twin of the native ladder on gmpy2, plain enough to check by eye.

It is slow and NOT constant-time: use it to test, never on a real secret.
"""

from .._base.exports import publish
from ._montgomery import scalarmult

__all__ = ["scalarmult"]
publish(__name__)
