"""What a game's rules refuse."""

from games.core.translation import gettext, gettext_noop


class MalformedStep(ValueError):
    """Input that is not a step at all."""


class IllegalStep(Exception):
    def __init__(self, rule: str, detail: str, index: int | None = None) -> None:
        super().__init__(detail)
        self.rule = rule
        self.detail = detail
        self.index = index

    def __reduce__(self) -> tuple[object, ...]:
        return IllegalStep, (self.rule, self.detail, self.index), vars(self)


def require(condition: object, rule: str, detail: str) -> None:
    """`detail` is translated only on failure, so that a legal step costs no translation."""
    if not condition:
        raise IllegalStep(rule, gettext(detail))


class Refusal(Exception):
    """A live game's reason for refusing a player's frame."""

    code: str
    message: str

    @staticmethod
    def of(code: str, message: str) -> "Refusal":
        """One that has crossed between processes."""
        refusal = Refusal()
        refusal.code, refusal.message = code, message
        return refusal

    @property
    def detail(self) -> str:
        return gettext(self.message)


class NotPlaying(Refusal):
    code, message = "forbidden", gettext_noop("You are not playing in this match.")


class NotUnderWay(Refusal):
    code, message = "match_not_active", gettext_noop("This match has not begun, or is over.")


class AlreadyReady(Refusal):
    code, message = "already_ready", gettext_noop("You have said that you are ready.")
