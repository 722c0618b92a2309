"""How one promise stood up."""

from typing import NamedTuple

_PROBLEMS_SHOWN = 5


class Finding(NamedTuple):
    promise: str
    examined: dict[str, int]  # how many of each kind of thing
    problems: list[str]
    remark: str = ""

    @property
    def faults(self) -> list[str]:
        """Having nothing to examine is one."""
        unseen = [kind for kind, count in self.examined.items() if not count]
        return self.problems + [f"There were no {kind} to examine." for kind in unseen]

    def __str__(self) -> str:
        faults = self.faults
        counts = ", ".join(f"{count:,} {kind}" for kind, count in self.examined.items())
        lines = [". ".join(filter(None, [counts, self.remark])), *faults[:_PROBLEMS_SHOWN]]
        if len(faults) > _PROBLEMS_SHOWN:
            lines.append(f"And {len(faults) - _PROBLEMS_SHOWN:,} more.")
        return "\n        ".join([f"{'BROKEN' if faults else 'kept':8}{self.promise}", *lines])
