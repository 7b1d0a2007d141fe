"""The result of an audit."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Check:
    """One line of an audit, which is true if it passed.

    Attributes:
        name: What was checked.
        ok: Whether it passed.
        detail: What was found, in words.
        proven: False if only a bound is known, which neither meets nor misses the threshold.
    """

    name: str
    ok: bool
    detail: str
    proven: bool = True

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickles of the first release lack `proven`, so it is recovered from the detail."""
        is_bound = state["ok"] and state["detail"].startswith("at most ")
        vars(self).update({"proven": not is_bound, **state})

    def __bool__(self) -> bool:
        return self.ok

    def _verdict(self) -> str:
        return "FAIL" if not self.ok else "ok" if self.proven else "unproven"


@dataclass(frozen=True)
class Report:
    """The result of an audit, which is true if no check failed. It prints as a table.

    Attributes:
        checks: Each check, in the order that they ran.
    """

    checks: tuple[Check, ...]

    @property
    def ok(self) -> bool:
        """Whether no check failed. Some may be unproven."""
        return all(check.ok for check in self.checks)

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        width = max((len(check.name) for check in self.checks), default=0)
        middle = max([4, *(len(check._verdict()) for check in self.checks)])
        return "\n".join(
            f"{check.name:<{width}}  {check._verdict():<{middle}}  {check.detail}"
            for check in self.checks
        )
