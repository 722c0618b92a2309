"""A match as one line of a list."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from accounts.models import User
from games.models import Match, Seat, Status, Tournament
from games.queries.completion import Completion, completions
from games.queries.free_text import reaching
from games.queries.match import LoadedMatch, as_loaded, with_people
from games.queries.strangers import unnamed_events
from games.serializers.wording import clock, completion, names, ordinal, span


class MatchRow(NamedTuple):
    loaded: LoadedMatch
    seat: Seat | None  # of the player whose list this is
    names: str
    detail: str
    badge: str
    needs_player: bool = False
    completion: str = ""  # of the others who are seated at an open table

    @property
    def match(self) -> Match:
        return self.loaded.match

    @property
    def rating_change(self) -> str:
        if self.seat is None or self.seat.rating_before is None or self.seat.rating_after is None:
            return ""
        return f"{self.seat.rating_after - self.seat.rating_before:+}"


def rows(
    matches: QuerySet[Match],
    player: User | None,
    *,
    viewer: User | Literal["player"] | None = "player",
) -> list[MatchRow]:
    reader = player if isinstance(viewer, str) else viewer
    now, player_id = timezone.now(), player.pk if player else None
    found = with_people(matches.select_related("tournament__director"))
    loaded = [as_loaded(match) for match in found]
    waiting = {each.match.id: _waiting(each, player_id) for each in loaded}
    records = completions({user.pk for users in waiting.values() for user in users})
    events = {each.match.tournament_id for each in loaded if each.match.tournament_id}
    unnamed = unnamed_events(events, reader) | _held_since(loaded, reader)
    return [
        _row(each, each.seat_of(player_id), reader == player, now, unnamed)._replace(
            completion=_completion(each, waiting[each.match.id], records)
        )
        for each in loaded
    ]


def _held_since(loaded: list[LoadedMatch], reader: User | None) -> set[str]:
    """The events whose matches were listed before staff withdrew their director's trust."""
    events = (each.match.tournament for each in loaded if not each.match.private)
    if not (doubtful := {each.id for each in events if each and not each.director.is_trusted}):
        return set()
    shown = Tournament.objects.filter(reaching(Tournament, reader), pk__in=doubtful)
    return doubtful - set(shown.values_list("pk", flat=True))


def _waiting(loaded: LoadedMatch, player_id: int | None) -> list[User]:
    seats = loaded.seats if loaded.match.status == Status.OPEN else []
    return [seat.user for seat in seats if seat.user_id != player_id and not seat.bot_level]


def _completion(loaded: LoadedMatch, users: list[User], records: dict[int, Completion]) -> str:
    if users and len(loaded.seats) == 1:  # the row has just named them
        return completion(records[users[0].pk])
    line = gettext("%(name)s: %(record)s")
    facts = ({"name": user.label, "record": completion(records[user.pk])} for user in users)
    return " · ".join(line % each for each in facts)


def _row(
    loaded: LoadedMatch, seat: Seat | None, is_viewer: bool, now: datetime, unnamed: set[str]
) -> MatchRow:
    match = loaded.match
    others = [other.user for other in loaded.seats if other is not seat]
    who = names(others + loaded.awaited if seat else others)
    if not who:
        who = gettext("Quick pairing") if match.queue else gettext("Open table")
    game, is_rated = match.get_game_display(), match.rated and not match.why_unrated
    facts = [gettext("Rated %(game)s") % {"game": game} if is_rated else game]
    if match.tournament and match.tournament_id not in unnamed:
        facts = [match.tournament.name]
    facts += [gettext("Corrected")] if match.corrected else []
    facts += _progress(loaded, now)
    badge, needs_player = _badge(loaded, seat if is_viewer or match.is_over else None)
    return MatchRow(loaded, seat, who, " · ".join(facts), badge, needs_player)


def _progress(loaded: LoadedMatch, now: datetime) -> list[str]:
    match = loaded.match
    if match.ended_at and now - match.ended_at < timedelta(minutes=2):
        return [gettext("just now")]
    if match.ended_at:
        return [gettext("%(time)s ago") % {"time": span(now - match.ended_at)}]
    if match.position is not None:
        if loaded.progress.round:
            return [gettext("Round %(number)s") % {"number": loaded.progress.round}]
        return [gettext("Starting") if match.is_live else gettext("Setup")]
    seats = {"taken": len(loaded.seats), "seats": match.seat_count}
    terms = [gettext("%(taken)s of %(seats)s seated") % seats, _pace(match), *_range(match)]
    terms += [gettext("for club members")] if match.club_id else []
    return [*terms, gettext("for players who finish")] if match.needs_good_record else terms


def _badge(loaded: LoadedMatch, seat: Seat | None) -> tuple[str, bool]:
    if seat and seat.no_show:
        return gettext("No-show"), False
    if loaded.match.status == Status.FINISHED and not any(each.place for each in loaded.seats):
        return gettext("Not played"), False
    if loaded.match.is_over:
        place = seat and seat.place
        return ("" if not place else gettext("Won") if place == 1 else ordinal(place)), False
    if loaded.position is None:
        return (gettext("Waiting"), False) if seat else (gettext("Join"), True)
    if seat is None:
        return gettext("Watch"), False
    if seat.number in loaded.progress.left:
        return gettext("You left"), False
    if loaded.match.is_live:
        return gettext("Live now"), True
    return (gettext("Your turn"), True) if seat is loaded.mover else (gettext("Their turn"), False)


def _pace(match: Match) -> str:
    if match.is_live:
        return pgettext("pace of play", "live")
    return clock(match.turn_seconds, match.bank_seconds)


def _range(match: Match) -> list[str]:
    limits = {"lowest": match.min_rating, "highest": match.max_rating}
    if match.min_rating is None:
        return [] if match.max_rating is None else [gettext("ratings up to %(highest)s") % limits]
    if match.max_rating is None:
        return [gettext("ratings from %(lowest)s") % limits]
    return [gettext("ratings %(lowest)s to %(highest)s") % limits]
