"""What a director can do. All of it goes in the log."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext

from accounts.models import Relation, RelationKind, User
from games.actions.limits import ANNOUNCEMENTS
from games.actions.tournaments.create import check_start, checked_cap, clean_name
from games.actions.tournaments.entering import require_not_over
from games.actions.tournaments.progress import begin, starters
from games.actions.tournaments.store import close, entered, log, save
from games.actions.tournaments.tables import AT_ONCE, abort_a_batch, call_time, overrule, resign_all
from games.actions.user_text import one_line, paragraphs
from games.errors import Forbidden, Invalid, NotFound, TooFewEntrants, TournamentClosed
from games.models import EntryState, LogKind, Match, Stage, Status, Table, Tournament, Unrated
from games.queries.lists import played_by
from games.queries.match import lock_matches
from games.queries.players import player_named
from games.queries.tournaments import load_tournament, tables_without_result


def load_as_director(tournament_id: str, user: User, *, lock: bool = True) -> Tournament:
    tournament = load_tournament(tournament_id, lock=lock)
    if tournament.director_id != user.pk:
        raise Forbidden(gettext("Only the tournament's director can do that."))
    return tournament


@transaction.atomic
def start(tournament_id: str, user: User, now: datetime) -> Tournament:
    """Asking twice is harmless."""
    tournament = load_as_director(tournament_id, user)
    require_not_over(tournament)
    if tournament.status == Stage.OPEN:
        if len(starters(tournament)) < 2:
            unchecked = gettext("At least two entrants must have checked in.")
            too_few = gettext("A tournament needs at least two entrants.")
            raise TooFewEntrants(unchecked if tournament.check_in else too_few)
        begin(tournament, now)
        save(tournament)
    return tournament


@transaction.atomic
def edit(tournament_id: str, user: User, now: datetime, **changes: Any) -> Tournament:
    """Changes `name`, `description`, `max_entrants` and, until it starts, `starts_at`."""
    tournament = load_as_director(tournament_id, user)
    require_not_over(tournament)
    old = tournament.starts_at
    # A form sends the time back without its seconds.
    as_in_form = old and old.replace(second=0, microsecond=0)
    is_moved = changes.get("starts_at", old) not in (old, as_in_form)
    if is_moved:
        if tournament.status != Stage.OPEN:
            raise TournamentClosed(gettext("This tournament has started."))
        check_start(changes["starts_at"], now)
        tournament.starts_at = tournament.due_at = changes["starts_at"]
        if not tournament.is_checking_in(now):
            tournament.entrants.update(checked_in=False)
    tournament.name = clean_name(changes.get("name", tournament.name))
    tournament.description = paragraphs(changes.get("description", tournament.description))
    cap = changes.get("max_entrants", tournament.max_entrants)
    tournament.max_entrants = checked_cap(tournament, cap)
    ANNOUNCEMENTS.spend(user, now)
    kind = LogKind.RESCHEDULED if is_moved else LogKind.EDITED
    log(tournament, kind, now, tell=_audience(tournament) if is_moved else ())
    save(tournament)
    return tournament


@transaction.atomic
def pause(tournament_id: str, user: User, now: datetime) -> Tournament:
    """No round starts, and no round's time runs. Matches under way go on."""
    tournament = load_as_director(tournament_id, user)
    require_not_over(tournament)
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


@transaction.atomic
def end_round(
    tournament_id: str, user: User, now: datetime, round: int | None = None
) -> Tournament:
    """Ends its matches unrated, as the director picks the moment. `round` makes a repeat safe."""
    tournament = load_as_director(tournament_id, user)
    running = tournament.matches.filter(status=Status.ACTIVE)
    if round is not None and not tournament.all_at_once:
        running = running.filter(table__round__number=round)
    if not running.exists():
        raise TournamentClosed(gettext("No match of that round is running."))
    rounds = tournament.rounds.filter(pk__in=running.values("table__round"))
    rounds.update(ends_at=tournament.paused_at or now)
    _stop_rating(running, user, now)
    for match_id in list(running.values_list("id", flat=True)[:AT_ONCE]):  # the sweep does the rest
        call_time(match_id, now)
    log(tournament, LogKind.TIME_CALLED, now)
    save(tournament)
    return tournament


@transaction.atomic
def cancel(tournament_id: str, user: User, now: datetime, reason: str = "") -> Tournament:
    """Running matches are called off. Finished ones keep their ratings."""
    tournament = load_as_director(tournament_id, user)
    if tournament.status != Stage.CANCELLED:
        require_not_over(tournament)
        _rate_own_losses(tournament.matches.filter(status=Status.ACTIVE), user, now)
        call_off(tournament, now, one_line(reason))
    return tournament


def call_off(tournament: Tournament, now: datetime, reason: str = "") -> None:
    close(tournament, LogKind.CANCELLED, now, reason)
    abort_a_batch(tournament, now)
    save(tournament)


@transaction.atomic
def disqualify(
    tournament_id: str, user: User, now: datetime, player: str, reason: str = ""
) -> Tournament:
    tournament, subject = load_as_director(tournament_id, user), player_named(player)
    entrant = (
        tournament.entrants.exclude(state=EntryState.INVITED)
        .filter(user=subject, is_hidden=False)
        .first()
    )
    if entrant is None:
        raise NotFound(gettext("That player has not entered this tournament."))
    if entrant.state != EntryState.DISQUALIFIED:
        entrant.state = EntryState.DISQUALIFIED
        entrant.save()
        kind, text = LogKind.DISQUALIFIED, one_line(reason)
        log(tournament, kind, now, subject=subject, text=text, tell=[subject])
        # Unrated, so that a director cannot change ratings by disqualifying somebody.
        running = tournament.matches.filter(played_by(subject), status=Status.ACTIVE)
        _stop_rating(running, user, now)
        resign_all(tournament, subject, now)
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
    before, table.places = table.places, _renumbered([by_name[name] for name in names])
    if table.places != before:
        table.corrected = True
        table.save()
        overrule(table.match_id, table.places, now)
        facts: dict[str, Any] = {"round": table.round.number, "table": table.number}
        facts |= {"before": _places_text(before), "after": _places_text(table.places)}
        text = one_line(reason)
        log(tournament, LogKind.CORRECTED, now, text=text, tell=players.values(), **facts)
        save(tournament)
    return tournament


@transaction.atomic
def announce(tournament_id: str, user: User, now: datetime, text: str) -> Tournament:
    tournament = load_as_director(tournament_id, user)
    if not (text := one_line(text)):
        raise Invalid.field("text", gettext("Write something first."))
    ANNOUNCEMENTS.spend(user, now)
    log(tournament, LogKind.MESSAGE, now, text=text, tell=_audience(tournament))
    save(tournament)
    return tournament


def _stop_rating(running: QuerySet[Match], director: User, now: datetime) -> None:
    _rate_own_losses(running, director, now)
    changes = {"rated": False, "unrated_reason": Unrated.DIRECTOR, "version": F("version") + 1}
    running.filter(rated=True).update(**changes)


def _rate_own_losses(running: QuerySet[Match], director: User, now: datetime) -> None:
    """Ends those that the director is losing as they stand, so that an order cannot void them."""
    # All are locked, in the usual order, before any ends and takes the lock on ratings.
    list(running.select_for_update(no_key=True, of=["self"]).order_by("id").values_list("id"))
    for loaded in lock_matches(running.filter(played_by(director), rated=True)):
        game = loaded.match.game_type
        places = game.places(loaded.position)
        own = places[loaded.number_of(director.pk) or 0]
        is_losing = sum(place < own for place in places) > sum(place > own for place in places)
        if is_losing and game.has_begun(loaded.position):
            call_time(loaded.match.id, now)


def _audience(tournament: Tournament) -> list[User]:
    muting_or_blocking = Relation.objects.filter(other=tournament.director_id).exclude(
        kind=RelationKind.FOLLOW
    )
    skipped = {tournament.director_id, *muting_or_blocking.values_list("user", flat=True)}
    return [user for user in entered(tournament) if user.pk not in skipped]


def _renumbered(places: list[int | None]) -> list[int | None]:
    """Only their order counts, so 1, 1, 2 is 1, 1, 3."""
    given = [place for place in places if place]
    return [place and 1 + sum(other < place for other in given) for place in places]


def _places_text(places: list[int | None]) -> str:
    return ", ".join(str(place or "-") for place in places)
