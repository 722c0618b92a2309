"""Malformed input is not a step at all; an illegal step is one that the rules refuse."""

from games.core.translation import gettext


class MalformedStep(ValueError):
    pass


class IllegalStep(Exception):
    def __init__(self, rule: str, detail: str, index: int | None = None) -> None:
        super().__init__(detail)
        self.rule = rule
        self.detail = detail
        self.index = index

    def __reduce__(self) -> tuple[object, ...]:
        return IllegalStep, (self.rule, self.detail, self.index), vars(self)


def require(condition: object, rule: str, detail: str) -> None:
    """`detail` is only marked, so that a legal step costs no translation."""
    if not condition:
        raise IllegalStep(rule, gettext(detail))
