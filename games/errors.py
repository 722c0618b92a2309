"""Refusals. Each is an RFC 9457 problem with a stable code, and changes nothing."""

from typing import Any

from django.utils.translation import gettext


class Problem(Exception):
    media_type = "application/problem+json"
    status: int
    code: str

    def __init__(self, detail: str, **extra: Any) -> None:
        super().__init__(detail)
        self.detail = detail
        self.extra = extra


class Invalid(Problem):
    status, code = 400, "invalid"

    def __init__(self, detail: str, fields: dict[str, list[str]] | None = None) -> None:
        self.fields = fields or {}
        super().__init__(detail, fields=self.fields)

    @classmethod
    def field(cls, name: str, message: str) -> "Invalid":
        return cls(message, {name: [message]})

    @classmethod
    def at_paths(cls, fields: dict[str, list[str]]) -> "Invalid":
        """Its detail names the first, such as `steps.2`."""
        path, messages = next(iter(fields.items()))
        return cls(f"{path}: {messages[0]}", fields)


class Unauthenticated(Problem):
    status, code = 401, "unauthenticated"


class Forbidden(Problem):
    status, code = 403, "forbidden"


class NotFound(Problem):
    status, code = 404, "not_found"


class MethodNotAllowed(Problem):
    status, code = 405, "method_not_allowed"


class MatchNotActive(Problem):
    status, code = 409, "match_not_active"


class MatchNotFinished(Problem):
    status, code = 409, "match_not_finished"


class StaleTurn(Problem):
    status, code = 409, "stale_turn"


class NotYourTurn(Problem):
    status, code = 409, "not_your_turn"


class MatchFull(Problem):
    status, code = 409, "match_full"


class TournamentClosed(Problem):
    status, code = 409, "tournament_closed"


class TournamentFull(Problem):
    status, code = 409, "tournament_full"


class TooFewEntrants(Problem):
    status, code = 409, "too_few_entrants"


class NameTaken(Problem):
    status, code = 409, "name_taken"


class ResultChanged(Problem):
    status, code = 409, "result_changed"


class LeagueClosed(Problem):
    status, code = 409, "league_closed"


class LeagueFull(Problem):
    status, code = 409, "league_full"


class ClubFull(Problem):
    status, code = 409, "club_full"


class LastOwner(Problem):
    status, code = 409, "last_owner"


class PlannedStop(Problem):
    status, code = 409, "planned_stop"


class CursorExpired(Problem):
    status, code = 410, "cursor_expired"


class TooLarge(Problem):
    status, code = 413, "too_large"


class StepRefused(Problem):
    status, code = 422, "illegal_step"


class IdempotencyKeyReused(Problem):
    status, code = 422, "idempotency_key_reused"


class RateLimited(Problem):
    status, code = 429, "rate_limited"


class TooManySockets(Problem):
    status, code = 429, "too_many_sockets"


class ServerError(Problem):
    status, code = 500, "server_error"


class Unavailable(Problem):
    status, code = 503, "unavailable"

    def __init__(self, detail: str = "", *, is_disk_full: bool = False) -> None:
        self.is_disk_full = is_disk_full
        if is_disk_full:
            detail = gettext(
                "The site's disk is full, so nothing can be saved. Clocks are stopped. "
                "Try again later."
            )
        elif not detail:
            detail = gettext("The database is not answering. Try again shortly.")
        super().__init__(detail, retry_after=5)
