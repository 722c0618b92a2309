"""A match as one line of a list."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from accounts.models import User
from games.models import Match, Seat, Status
from games.queries.sitting import Sitting, as_sitting, with_people
from games.wire.wording import names, ordinal, span


class Row(NamedTuple):
    sitting: Sitting
    seat: Seat | None  # of the player whose list this is
    names: str
    detail: str
    badge: str
    calls: bool = False  # it is waiting for that player

    @property
    def match(self) -> Match:
        return self.sitting.match

    @property
    def rating_change(self) -> str:
        if self.seat is None or self.seat.rating_before is None or self.seat.rating_after is None:
            return ""
        return f"{self.seat.rating_after - self.seat.rating_before:+}"


def rows(matches: QuerySet[Match], player: User | None, *, is_viewer: bool = True) -> list[Row]:
    now, player_id = timezone.now(), player.pk if player else None
    sittings = map(as_sitting, with_people(matches.select_related("tournament")))
    return [_row(each, each.seat_of(player_id), is_viewer, now) for each in sittings]


def _row(sitting: Sitting, seat: Seat | None, is_viewer: bool, now: datetime) -> Row:
    match = sitting.match
    others = [other.user for other in sitting.seats if other is not seat]
    who = names(others + sitting.awaited if seat else others)
    if not who:
        who = gettext("Quick pairing") if match.queue else gettext("Open table")
    game, is_rated = match.get_game_display(), match.rated and not match.why_unrated
    facts = [gettext("Rated %(game)s") % {"game": game} if is_rated else game]
    facts = [match.tournament.name] if match.tournament else facts
    facts += [gettext("Corrected")] if match.corrected else []
    facts += _progress(sitting, now)
    badge, calls = _badge(sitting, seat if is_viewer or match.is_over else None)
    return Row(sitting, seat, who, " · ".join(facts), badge, calls)


def _progress(sitting: Sitting, now: datetime) -> list[str]:
    match = sitting.match
    if match.ended_at and now - match.ended_at < timedelta(minutes=2):
        return [gettext("just now")]
    if match.ended_at:
        return [gettext("%(time)s ago") % {"time": span(now - match.ended_at)}]
    if game := sitting.race or sitting.position:
        if game.table.round:
            return [gettext("Round %(number)s") % {"number": game.table.round}]
        return [gettext("Starting") if match.is_live else gettext("Setup")]
    seats = {"taken": len(sitting.seats), "seats": match.seat_count}
    return [gettext("%(taken)s of %(seats)s seated") % seats, _pace(match), *_range(match)]


def _badge(sitting: Sitting, seat: Seat | None) -> tuple[str, bool]:
    game = sitting.race or sitting.position
    if seat and seat.no_show:
        return gettext("No-show"), False
    if sitting.match.status == Status.FINISHED and not any(each.place for each in sitting.seats):
        return gettext("Not played"), False
    if sitting.match.is_over:
        place = seat and seat.place
        return ("" if not place else gettext("Won") if place == 1 else ordinal(place)), False
    if game is None:
        return (gettext("Waiting"), False) if seat else (gettext("Join"), True)
    if seat is None:
        return gettext("Watch"), False
    if seat.number in game.table.left:
        return gettext("You left"), False
    if sitting.race:
        return gettext("Live now"), True
    return (gettext("Your turn"), True) if seat is sitting.mover else (gettext("Their turn"), False)


def _pace(match: Match) -> str:
    if match.is_live:
        return pgettext("pace of play", "live")
    if match.turn_seconds is None:
        return gettext("no time limit")
    return gettext("%(time)s a turn") % {"time": span(timedelta(seconds=match.turn_seconds))}


def _range(match: Match) -> list[str]:
    limits = {"lowest": match.min_rating, "highest": match.max_rating}
    if match.min_rating is None:
        return [] if match.max_rating is None else [gettext("ratings up to %(highest)s") % limits]
    if match.max_rating is None:
        return [gettext("ratings from %(lowest)s") % limits]
    return [gettext("ratings %(lowest)s to %(highest)s") % limits]
