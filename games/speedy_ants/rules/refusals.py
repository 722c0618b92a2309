"""Why a player's frame changes nothing."""

from games.core.translation import gettext, gettext_noop


class Refusal(Exception):
    code: str
    message: str

    @property
    def detail(self) -> str:
        return gettext(self.message)


class NotPlaying(Refusal):
    code, message = "forbidden", gettext_noop("You are not playing in this match.")


class NotUnderWay(Refusal):
    code, message = "match_not_active", gettext_noop("This match has not begun, or is over.")


class AlreadyReady(Refusal):
    code, message = "already_ready", gettext_noop("You have said that you are ready.")


class AlreadyGrabbed(Refusal):
    code, message = "already_grabbed", gettext_noop("You have had your one grab of this round.")


class TooEarly(Refusal):
    code, message = "too_early", gettext_noop("That round's ant has not been revealed.")


class TooLate(Refusal):
    code, message = "too_late", gettext_noop("That round has been decided.")
