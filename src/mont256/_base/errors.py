"""The exceptions of the package."""


class Error(Exception):
    """The base of every exception that mont256 defines."""


class InvalidKey(Error, ValueError):
    """A key is malformed, has been wiped, or would give an all-zero result."""


class PasswordNeeded(InvalidKey):
    """A key file is locked, and no password was given. The command catches this to ask for one."""

    def __reduce__(self) -> tuple[type[InvalidKey], tuple[object, ...]]:
        return InvalidKey, self.args  # so that no pickle holds a private name


class InvalidPoint(Error, ValueError):
    """Coordinates or an encoding are not those of a point on the curve."""


class InvalidScalar(Error, ValueError):
    """A scalar is out of range or malformed."""


class InvalidSignature(Error):
    """A signature does not verify. Not a ValueError, so that it is not swallowed as one."""


class DecryptionError(Error):
    """A message or an encapsulated key is refused. Like InvalidSignature, not a ValueError."""


class CurveMismatch(Error, ValueError):
    """The operands belong to different curves."""


class UnknownCurve(Error, ValueError):
    """No curve has this name."""
