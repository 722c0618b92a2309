"""Why a player's frame changes nothing."""


class Refusal(Exception):
    code: str
    detail: str


class NotPlaying(Refusal):
    code, detail = "forbidden", "You are not playing in this match."


class NotUnderWay(Refusal):
    code, detail = "match_not_active", "This match has not begun, or is over."


class AlreadyReady(Refusal):
    code, detail = "already_ready", "You have said that you are ready."


class AlreadyGrabbed(Refusal):
    code, detail = "already_grabbed", "You have had your one grab of this round."


class TooEarly(Refusal):
    code, detail = "too_early", "That round's ant has not been revealed."


class TooLate(Refusal):
    code, detail = "too_late", "That round has been decided."
