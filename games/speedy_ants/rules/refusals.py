"""Why a grab is not taken."""

from games.core.errors import Refusal
from games.core.translation import gettext_noop


class AlreadyGrabbed(Refusal):
    code, message = "already_grabbed", gettext_noop("You have had your one grab of this round.")


class TooEarly(Refusal):
    code, message = "too_early", gettext_noop("That round's ant has not been revealed.")


class TooLate(Refusal):
    code, message = "too_late", gettext_noop("That round has been decided.")
