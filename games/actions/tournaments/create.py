"""Setting a tournament up."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.idempotency import digest_of, made_earlier
from games.actions.integrations.club_news import post_of_event
from games.actions.limits import NEW_TOURNAMENTS
from games.actions.matches.create import (
    NewMatch,
    check_bank,
    check_can_be_rated,
    check_options,
    check_rating_range,
    check_table_size,
    default_options,
)
from games.actions.user_text import one_line, paragraphs
from games.core.registry import GAMES
from games.errors import Forbidden, Invalid
from games.models import Club, ClubEventType, Format, Tournament
from games.models.match import DEFAULT_TURN_SECONDS
from games.models.tournament import MAX_ENTRANTS, MAX_ROUND_ROBIN
from games.queries.club_access import load_as_organiser
from games.queries.free_text import (
    TextKind,
    check_may_describe,
)
from games.queries.tournaments import load_visible

DEFAULT_SWISS_ROUNDS = 5
MIN_ROUND_SECONDS, MAX_ROUND_SECONDS = 5, 365 * 24 * 3600
_FURTHEST_START = timedelta(days=366)


@dataclass(frozen=True)
class NewTournament:
    name: str
    game: str
    format: str = Format.SWISS
    description: str = ""
    table_size: int = 2
    rounds: int | None = None  # only a Swiss has a choice
    double: bool = False
    all_at_once: bool = False
    in_person: bool = False
    rated: bool = False
    turn_seconds: int | None = DEFAULT_TURN_SECONDS
    bank_seconds: int = 0
    round_seconds: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    private: bool = False
    starts_at: datetime | None = None
    check_in: bool = False
    late_joining: bool = True
    allow_bots: bool = False
    max_entrants: int | None = None
    min_rating: int | None = None
    max_rating: int | None = None
    needs_good_record: bool = False
    entry_code: str = ""
    club: str | None = None  # its id
    members_only: bool = False


def create_tournament(
    director: User, terms: NewTournament, now: datetime, key: str = ""
) -> Tournament:
    """A repeat with the same idempotency `key` returns the first request's tournament."""
    own, digest = director.directed.all(), digest_of(terms) if key else ""
    if earlier := made_earlier(own, key, digest):
        return load_visible(earlier.id, director)  # they may have left its club
    if director.is_guest:
        raise Forbidden(gettext("Running a tournament needs an account. Sign up first."))
    tournament = unsaved_tournament(replace(terms, name=clean_name(terms.name)))
    if terms.club is not None:
        place_in_club(tournament, load_as_organiser(terms.club, director))
    check_start(terms.starts_at, now)
    check_may_describe(director, TextKind.EVENT, tournament)
    NEW_TOURNAMENTS.spend(director, now)
    tournament.director, tournament.created_at = director, now
    tournament.idempotency_key, tournament.request_digest = key, digest
    try:
        with transaction.atomic():
            tournament.save(force_insert=True)
            post_of_event(tournament, ClubEventType.TOURNAMENT_CREATED, now)
    except IntegrityError:
        if earlier := made_earlier(own, key, digest):
            return earlier
        raise
    return tournament


def place_in_club(tournament: Tournament, club: Club) -> None:
    """Before it is saved. A private club's events are always unlisted, and for members only."""
    tournament.club = club
    tournament.private |= club.private
    tournament.members_only |= club.is_hidden


def unsaved_tournament(terms: NewTournament) -> Tournament:
    """Checks the terms, and builds the tournament from them, all but `place_in_club`."""
    _check(terms)
    fields = asdict(terms)
    rounds = fields.pop("rounds")
    del fields["club"]
    tournament = Tournament(**fields)
    tournament.due_at = tournament.starts_by_itself_at
    is_swiss = terms.format == Format.SWISS
    tournament.swiss_rounds = (rounds or DEFAULT_SWISS_ROUNDS) if is_swiss else None
    tournament.late_joining &= is_swiss
    tournament.max_entrants = checked_cap(tournament, terms.max_entrants)
    tournament.description = paragraphs(terms.description)
    tournament.entry_code = one_line(terms.entry_code)
    tournament.options = default_options(terms.game, in_tournament=True) | terms.options
    if tournament.is_live or tournament.in_person:
        tournament.turn_seconds, tournament.bank_seconds = None, 0
    return tournament


def limit_to_suit(terms: NewTournament) -> int:
    """Enough for a turn-based match of the usual length, even if its players use all their time."""
    event = Tournament(
        game=terms.game,
        table_size=terms.table_size,
        turn_seconds=terms.turn_seconds,
        bank_seconds=terms.bank_seconds,
        options=default_options(terms.game, in_tournament=True) | terms.options,
    )
    seconds = event.match_length.usual or MAX_ROUND_SECONDS
    unit = next(unit for unit in (86400, 3600, 60, 1) if seconds >= 2 * unit)
    return min(ceil(seconds / unit) * unit, MAX_ROUND_SECONDS)


def clean_name(typed: str) -> str:
    if name := one_line(typed):
        return name
    raise Invalid.field("name", gettext("Give the tournament a name."))


def check_start(starts_at: datetime | None, now: datetime) -> None:
    if starts_at and starts_at <= now:
        raise Invalid.field("starts_at", gettext("That time has passed."))
    if starts_at and starts_at > now + _FURTHEST_START:
        raise Invalid.field("starts_at", gettext("The start can be a year away at most."))


def checked_cap(tournament: Tournament, wanted: int | None) -> int:
    most = MAX_ROUND_ROBIN if tournament.format == Format.ROUND_ROBIN else MAX_ENTRANTS
    if wanted and wanted > most:
        detail = gettext("This format takes up to %(most)s entrants.") % {"most": most}
        raise Invalid.field("max_entrants", detail)
    return wanted or most


def _check(terms: NewTournament) -> None:
    is_live, is_round_robin = GAMES[terms.game].is_live, terms.format == Format.ROUND_ROBIN
    check_options(terms.game, terms.options, in_tournament=True)
    check_table_size(terms.game, terms.table_size, "table_size")
    if is_round_robin and terms.table_size != 2:
        raise Invalid.field("table_size", gettext("A round robin is played in pairs."))
    if terms.double and not is_round_robin:
        raise Invalid.field("double", gettext("Only a round robin can be played twice over."))
    if terms.all_at_once and (is_live or not is_round_robin):
        detail = gettext("Only a turn-based round robin can start all its matches at once.")
        raise Invalid.field("all_at_once", detail)
    if terms.members_only and terms.club is None:
        raise Invalid.field("members_only", gettext("Say which club's members it is for."))
    if terms.in_person and terms.rated:
        raise Invalid.field("rated", gettext("Games in person are never rated."))
    if terms.in_person and terms.all_at_once:
        raise Invalid.field("all_at_once", gettext("In person, rounds are played one by one."))
    check_rating_range(terms.min_rating, terms.max_rating)
    check_bank(terms.game, terms.turn_seconds, terms.bank_seconds)
    if terms.rated:
        check_can_be_rated(
            NewMatch(terms.game, turn_seconds=terms.turn_seconds, options=terms.options), []
        )
