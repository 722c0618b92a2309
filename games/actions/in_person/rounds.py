"""An organiser enters the results of an event in person, and keeps its rounds' time."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.in_person.access import load_in_person
from games.actions.limits import NEW_PAIRINGS
from games.actions.tournaments.directing import pair_now, places_text, renumbered
from games.actions.tournaments.entering import require_not_over
from games.actions.tournaments.store import log, save
from games.errors import Invalid, NameTaken, NotFound, ResultChanged, TournamentClosed
from games.models import LogKind, Round, Stage, StoredStandings, Table, Tournament
from games.queries.tournaments import LoadedTournament
from games.rosters.names import folded
from games.serializers.wording import ordinal

Places = Mapping[str, int | None]  # by name; None is a no-show


def enter_result(
    tournament_id: str,
    user: User,
    now: datetime,
    round: int,
    table: int,
    places: Places,
    replaces: Places | Literal["anything"] | None = "anything",
) -> Tournament:
    """Enters or corrects it. `replaces` is the result that the organiser last saw there."""
    with transaction.atomic():
        tournament = load_in_person(tournament_id, user)
        if tournament.status == Stage.CANCELLED:
            raise TournamentClosed(gettext("This tournament was cancelled."))
        row = find_table(tournament, round, table)
        entrants = LoadedTournament(tournament).entrants(row.players)
        names = [entrants[key].player.username for key in row.players]
        after = _by_seat(places, names, "places")
        if after == row.places:
            return tournament
        if not isinstance(replaces, str):
            seen = None if replaces is None else _by_seat(replaces, names, "replaces")
            if seen != row.places:
                raise _changed(names, row.places)
        _store(tournament, row, after, user, now)
    return pair_now(tournament_id, now) if tournament.due_at else tournament


@transaction.atomic
def set_clock(
    tournament_id: str, user: User, now: datetime, round: int, seconds: int | None = None
) -> Tournament:
    """Gives the round `seconds` from now, by default its whole time."""
    tournament = load_in_person(tournament_id, user)
    current = _current_round(tournament, round)
    if not (seconds := seconds or tournament.round_seconds):
        raise Invalid.field("seconds", gettext("Say how long the round is to take."))
    current.ends_at = (tournament.paused_at or now) + timedelta(seconds=seconds)
    current.save()
    log(tournament, LogKind.CLOCK_SET, now, round=round)
    save(tournament)
    return tournament


def pair_again(tournament_id: str, user: User, now: datetime, round: int) -> Tournament:
    """From the results and entrants as they are now, for a round that has no result yet."""
    with transaction.atomic():
        tournament = load_in_person(tournament_id, user)
        current = _current_round(tournament, round)
        if current.tables.filter(places__isnull=False).exists():
            raise TournamentClosed(gettext("That round has a result, so its pairings stay."))
        NEW_PAIRINGS.spend(user, now)
        current.delete()
        StoredStandings.objects.filter(tournament=tournament).delete()
        # Those who came during this round now play in it.
        tournament.entrants.filter(credited_round=round).update(credited_round=round - 1)
        tournament.due_at = now
        log(tournament, LogKind.UNPAIRED, now, round=round)
        save(tournament)
    return pair_now(tournament_id, now)


def find_table(tournament: Tournament, round: int, table: int) -> Table:
    begun = tournament.rounds.filter(number=round).exclude(started_at=None)
    tables = Table.objects.filter(round__in=begun, number=table).select_related("round")
    if found := tables.first():
        return found
    detail = gettext("There is no table %(table)s in round %(round)s.")
    raise NotFound(detail % {"table": table, "round": round})


def _current_round(tournament: Tournament, number: int) -> Round:
    require_not_over(tournament)
    latest = tournament.rounds.last()
    if latest is None or latest.number != number or latest.started_at is None:
        raise TournamentClosed(gettext("Round %(round)s is not being played.") % {"round": number})
    return latest


def _by_seat(places: Places, names: Sequence[str], field: str) -> list[int | None]:
    given, seated = {folded(name): at for name, at in places.items()}, list(map(folded, names))
    if len(set(seated)) < len(seated):  # a guest has signed up, and taken a new name
        raise NameTaken(gettext("Two at that table have the same name. Rename one first."))
    if len(places) != len(names) or given.keys() != set(seated):
        detail = gettext("Give a place for each player at that table: %(names)s.")
        raise Invalid.field(field, detail % {"names": ", ".join(names)})
    return renumbered([given[name] for name in seated])


def _changed(names: Sequence[str], places: Sequence[int | None] | None) -> ResultChanged:
    if places is None:
        return ResultChanged(gettext("That table has no result to replace."))
    words = (ordinal(place) if place else gettext("no-show") for place in places)
    told = ", ".join(f"{name} {word}" for name, word in zip(names, words, strict=True))
    detail = gettext("Another result has been entered there meanwhile: %(result)s.")
    return ResultChanged(detail % {"result": told})


def _store(
    tournament: Tournament, table: Table, places: list[int | None], user: User, now: datetime
) -> None:
    before, table.places, table.corrected = table.places, places, table.places is not None
    table.save()
    facts: dict[str, Any] = {"round": table.round.number, "table": table.number}
    facts["after"] = places_text(places)
    if before is None:
        log(tournament, LogKind.RESULT, now, subject=user, **facts)
        if not table.round.tables.filter(places__isnull=True).exists():
            tournament.due_at = now
    else:
        facts["before"] = places_text(before)
        log(tournament, LogKind.CORRECTED, now, tell=table.players, **facts)
    save(tournament)
