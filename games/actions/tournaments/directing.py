"""What a director can do. All of it goes in the log."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext

from accounts.models import Relation, RelationKind, User
from games.actions.limits import ANNOUNCEMENTS
from games.actions.tournaments.chores import with_chores, work_off
from games.actions.tournaments.create import check_start, checked_cap, clean_name
from games.actions.tournaments.entering import require_not_over
from games.actions.tournaments.pairing import pair_if_due
from games.actions.tournaments.progress import begin
from games.actions.tournaments.rounds import start_no_more
from games.actions.tournaments.store import close, entered, log, save
from games.actions.tournaments.tables import (
    abort_all,
    end_early,
    overrule,
    resign_from,
    running_matches,
)
from games.actions.user_text import one_line, paragraphs
from games.errors import Forbidden, Invalid, NotFound, TooFewEntrants, TournamentClosed
from games.models import EntryState, LogKind, Stage, Table, Tournament
from games.queries.club_access import may_direct
from games.queries.entrants import entrant_called
from games.queries.free_text import (
    TextKind,
    check_may_describe,
    check_may_write,
    words_of,
)
from games.queries.lists import played_by
from games.queries.tournaments import load_tournament, load_visible, tables_without_result


def load_as_director(tournament_id: str, user: User, *, lock: bool = True) -> Tournament:
    tournament = load_visible(tournament_id, user, lock=lock)
    if not may_direct(tournament, user):
        raise Forbidden(gettext("Only the tournament's director can do that."))
    return tournament


def start(tournament_id: str, user: User, now: datetime) -> Tournament:
    """Asking twice is harmless."""
    with transaction.atomic():
        tournament = load_as_director(tournament_id, user)
        require_not_over(tournament)
        if tournament.status != Stage.OPEN:
            return tournament
        if tournament.started_at:
            resume(tournament_id, user, now)
        elif begin(tournament, now):
            save(tournament)
        else:
            unchecked = gettext("At least two entrants must have checked in.")
            too_few = gettext("A tournament needs at least two entrants.")
            raise TooFewEntrants(unchecked if tournament.check_in else too_few)
    return pair_now(tournament_id, max(now, tournament.started_at or now))


def pair_now(tournament_id: str, now: datetime) -> Tournament:
    """Pairs a round that is due, so that the answer has it. Call it under no lock."""
    work_off(tournament_id, now)  # such as telling those who did not check in
    pair_if_due(tournament_id, now)
    work_off(tournament_id, now)
    return load_tournament(tournament_id)


@with_chores
def edit(tournament_id: str, user: User, now: datetime, **changes: Any) -> Tournament:
    """Changes `name`, `description`, `max_entrants` and, until it starts, `starts_at`."""
    tournament = load_as_director(tournament_id, user)
    require_not_over(tournament)
    old = tournament.starts_at
    # A form sends the time back without its seconds.
    as_in_form = old and old.replace(second=0, microsecond=0)
    is_moved = changes.get("starts_at", old) not in (old, as_in_form)
    if is_moved:
        if tournament.started_at:
            raise TournamentClosed(gettext("This tournament has started."))
        check_start(changes["starts_at"], now)
        _move_start(tournament, changes["starts_at"], now)
    before = words_of(tournament)
    tournament.name = clean_name(changes.get("name", tournament.name))
    tournament.description = paragraphs(changes.get("description", tournament.description))
    check_may_describe(user, TextKind.EVENT, tournament, before)
    cap = changes.get("max_entrants", tournament.max_entrants)
    tournament.max_entrants = checked_cap(tournament, cap)
    ANNOUNCEMENTS.spend(user, now)
    kind = LogKind.RESCHEDULED if is_moved else LogKind.EDITED
    log(tournament, kind, now, tell=_audience(tournament, user) if is_moved else ())
    save(tournament)
    return tournament


def reschedule(tournament: Tournament, user: User, starts_at: datetime, now: datetime) -> None:
    """It must be locked, and not have started."""
    _move_start(tournament, starts_at, now)
    log(tournament, LogKind.RESCHEDULED, now, tell=_audience(tournament, user))
    save(tournament)


def _move_start(tournament: Tournament, starts_at: datetime | None, now: datetime) -> None:
    tournament.starts_at = starts_at
    tournament.due_at = tournament.starts_by_itself_at
    if not tournament.is_checking_in(now):
        tournament.entrants.update(checked_in=False)


@transaction.atomic
def pause(tournament_id: str, user: User, now: datetime) -> Tournament:
    """No round starts, and no round's time runs. Matches under way go on."""
    tournament = load_as_director(tournament_id, user)
    require_not_over(tournament)
    if tournament.league_id:
        raise Forbidden(
            gettext("A league's division ends on a fixed date, so it cannot be paused.")
        )
    if tournament.paused_at is None:
        tournament.paused_at = now
        log(tournament, LogKind.PAUSED, now)
        save(tournament)
    return tournament


@transaction.atomic
def resume(tournament_id: str, user: User, now: datetime) -> Tournament:
    tournament = load_as_director(tournament_id, user)
    if tournament.paused_at:
        running = tournament.rounds.filter(pk__in=tables_without_result().values("round"))
        running.update(ends_at=F("ends_at") + (now - tournament.paused_at))
        tournament.paused_at = None
        log(tournament, LogKind.RESUMED, now)
        save(tournament)
    return tournament


@with_chores
def end_round(
    tournament_id: str, user: User, now: datetime, round: int | None = None
) -> Tournament:
    """Ends its matches unrated, as the director picks the moment. `round` makes a repeat safe."""
    tournament = load_as_director(tournament_id, user)
    rounds = tournament.rounds.filter(pk__in=tables_without_result().values("round"))
    rounds = rounds.exclude(started_at=None)
    if round is not None and not tournament.all_at_once:
        rounds = rounds.filter(number=round)
    if not (running := running_matches(tournament, Q(table__round__in=rounds))):
        raise TournamentClosed(gettext("No match of that round is running."))
    rounds.update(ends_at=tournament.paused_at or now)
    end_early(tournament, running, now, by=user.pk)
    log(tournament, LogKind.TIME_CALLED, now)
    save(tournament)
    return tournament


@with_chores
def cancel(tournament_id: str, user: User, now: datetime, reason: str = "") -> Tournament:
    """Running matches are called off. Finished ones keep their ratings."""
    tournament = load_as_director(tournament_id, user)
    if tournament.status != Stage.CANCELLED:
        require_not_over(tournament)
        call_off(tournament, now, clean_reason(user, reason), by=user)
    return tournament


def call_off(
    tournament: Tournament, now: datetime, reason: str = "", by: User | None = None
) -> None:
    start_no_more(tournament)
    abort_all(tournament, running_matches(tournament), now, by=by.pk if by else None)
    close(tournament, LogKind.CANCELLED, now, reason)
    save(tournament)


@with_chores
def disqualify(
    tournament_id: str, user: User, now: datetime, player: str, reason: str = ""
) -> Tournament:
    tournament = load_as_director(tournament_id, user)
    entrant = entrant_called(tournament, player)
    if entrant.state != EntryState.DISQUALIFIED:
        entrant.state = EntryState.DISQUALIFIED
        entrant.save()
        kind, text = LogKind.DISQUALIFIED, clean_reason(user, reason)
        log(tournament, kind, now, subject=entrant, text=text, tell=[entrant.key])
        if entrant.user:
            running = running_matches(tournament, played_by(entrant.user))
            resign_from(tournament, running, now, user_id=entrant.key, is_ordered=True, by=user.pk)
        save(tournament)
    return tournament


@transaction.atomic
def correct(
    tournament_id: str,
    user: User,
    now: datetime,
    match: str,
    places: Mapping[str, int | None],
    reason: str = "",
) -> Tournament:
    """Changes the result everywhere, but neither the ratings nor any round already paired."""
    tournament = load_as_director(tournament_id, user)
    table = Table.objects.filter(round__tournament=tournament, match=match).first()
    if table is None:
        raise NotFound(gettext("That match is not part of this tournament."))
    if table.places is None:
        raise Invalid.field("match", gettext("That match has no result yet."))
    players = User.objects.in_bulk(table.players)
    by_name = {name.strip().lower(): place for name, place in places.items()}
    names = [players[player].username.lower() for player in table.players]
    if by_name.keys() != set(names):
        raise Invalid.field("places", gettext("Give a place for each player at that table."))
    before, table.places = table.places, renumbered([by_name[name] for name in names])
    if table.places != before:
        table.corrected = True
        table.save()
        overrule(match, table.places, now)
        facts: dict[str, Any] = {"round": table.round.number, "table": table.number}
        facts |= {"before": places_text(before), "after": places_text(table.places)}
        text = clean_reason(user, reason)
        log(tournament, LogKind.CORRECTED, now, text=text, tell=table.players, **facts)
        save(tournament)
    return tournament


@with_chores
def announce(tournament_id: str, user: User, now: datetime, text: str) -> Tournament:
    tournament = load_as_director(tournament_id, user)
    if not (text := one_line(text)):
        raise Invalid.field("text", gettext("Write something first."))
    check_may_write(user, TextKind.EVENT_MESSAGE, text)
    ANNOUNCEMENTS.spend(user, now)
    log(tournament, LogKind.MESSAGE, now, subject=user, text=text, tell=_audience(tournament, user))
    save(tournament)
    return tournament


def clean_reason(author: User, typed: str) -> str:
    check_may_write(author, TextKind.REASON, reason := one_line(typed))
    return reason


def _audience(tournament: Tournament, writer: User) -> list[int]:
    muting_or_blocking = Relation.objects.filter(other=writer).exclude(kind=RelationKind.FOLLOW)
    skipped = {writer.pk, *muting_or_blocking.values_list("user", flat=True)}
    return [user for user in entered(tournament) if user not in skipped]


def renumbered(places: list[int | None]) -> list[int | None]:
    """Only their order counts, so 1, 1, 2 is 1, 1, 3."""
    given = [place for place in places if place]
    return [place and 1 + sum(other < place for other in given) for place in places]


def places_text(places: list[int | None]) -> str:
    return ", ".join(str(place or "-") for place in places)
