"""Setting a league up, changing its terms, and closing it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.idempotency import digest_of, made_earlier
from games.actions.limits import NEW_LEAGUES
from games.actions.tournaments.create import (
    NewTournament,
    check_start,
    limit_to_suit,
    unsaved_tournament,
)
from games.actions.user_text import one_line, paragraphs
from games.core.registry import GAMES
from games.errors import Forbidden, Invalid, LeagueClosed
from games.models import Format, League
from games.models.match import DEFAULT_TURN_SECONDS
from games.queries.club_access import load_as_organiser
from games.queries.free_text import (
    TextKind,
    check_may_describe,
    words_of,
)
from games.queries.leagues import is_running, load_as_director, load_league

USUAL_DIVISION_SIZE, USUAL_PROMOTE = 6, 2
MAX_BREAK_SECONDS = 90 * 24 * 3600
_LONGEST_USUAL_BREAK = 2 * 24 * 3600
# What a league hands to each division's tournament.
_HANDED_ON = (
    *("game", "options", "rated", "turn_seconds", "bank_seconds", "round_seconds"),
    *("private", "members_only", "allow_bots"),
)


@dataclass(frozen=True)
class NewLeague:
    name: str
    game: str
    description: str = ""
    division_size: int = USUAL_DIVISION_SIZE
    promote: int | None = None  # None, as for the two spans below, is whatever suits the rest
    rated: bool = False
    turn_seconds: int | None = DEFAULT_TURN_SECONDS
    bank_seconds: int = 0
    round_seconds: int | None = None
    break_seconds: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    starts_at: datetime | None = None
    private: bool = False
    allow_bots: bool = False
    needs_good_record: bool = False
    club: str | None = None  # its id
    members_only: bool = False


def create_league(director: User, terms: NewLeague, now: datetime, key: str = "") -> League:
    """A repeat with the same idempotency `key` returns the first request's league."""
    own, digest = director.directed_leagues.all(), digest_of(terms) if key else ""
    if earlier := made_earlier(own, key, digest):
        return load_league(earlier.id, director)  # they may have left its club
    if director.is_guest:
        raise Forbidden(gettext("Running a league needs an account. Sign up first."))
    fields = {name: value for name, value in vars(terms).items() if name != "club"}
    league = League(due_at=fields.pop("starts_at"), director=director, created_at=now, **fields)
    if terms.club is not None:
        league.club = club = load_as_organiser(terms.club, director)
        league.private |= club.private
        league.members_only |= club.is_hidden
    _complete(league)
    check_start(terms.starts_at, now)
    check_may_describe(director, TextKind.LEAGUE, league)
    NEW_LEAGUES.spend(director, now)
    league.idempotency_key, league.request_digest = key, digest
    try:
        with transaction.atomic():
            league.save(force_insert=True)
    except IntegrityError:
        if earlier := made_earlier(own, key, digest):
            return earlier
        raise
    return league


@transaction.atomic
def edit_league(league_id: str, user: User, now: datetime, **changes: Any) -> League:
    """A season that has been drawn keeps the terms that it began with."""
    league = load_as_director(league_id, user, lock=True)
    require_not_closed(league)
    old = league.due_at
    # A form sends the time back without its seconds.
    as_in_form = old and old.replace(second=0, microsecond=0)
    if (starts_at := changes.pop("starts_at", old)) not in (old, as_in_form):
        if is_running(league):
            raise Invalid.field("starts_at", gettext("Wait until this season is over."))
        check_start(starts_at, now)
        league.due_at, league.lacks_players = starts_at, False
    before = words_of(league)
    for name, value in changes.items():
        setattr(league, name, value)
    _complete(league)
    check_may_describe(user, TextKind.LEAGUE, league, before)
    league.save()
    return league


@transaction.atomic
def close_league(league_id: str, user: User, now: datetime) -> League:
    """A running season is played out. Asking twice is harmless."""
    league = load_as_director(league_id, user, lock=True)
    close(league, now)
    return league


def close(league: League, now: datetime) -> None:
    league.closed_at, league.due_at, league.lacks_players = league.closed_at or now, None, False
    league.save()


def require_not_closed(league: League) -> None:
    if league.closed_at:
        raise LeagueClosed(gettext("This league is closed."))


def division_terms(league: League) -> NewTournament:
    handed_on = {name: getattr(league, name) for name in _HANDED_ON}
    return NewTournament(
        league.name, format=Format.ROUND_ROBIN, all_at_once=True, club=league.club_id, **handed_on
    )


def _complete(league: League) -> None:
    """Checks its terms, and fills in those that were left to suit the rest."""
    league.name, league.description = one_line(league.name), paragraphs(league.description)
    if not league.name:
        raise Invalid.field("name", gettext("Give the league a name."))
    if GAMES[league.game].is_live:
        detail = gettext(
            "A season's matches are all played at once, so it needs a turn-based game."
        )
        raise Invalid.field("game", detail)
    most = league.division_size // 2
    league.promote = league.promote or min(USUAL_PROMOTE, most)
    if league.promote > most:
        detail = gettext("At most half of a division can go up: %(most)s of %(size)s.")
        raise Invalid.field("promote", detail % {"most": most, "size": league.division_size})
    terms = division_terms(league)
    league.options = unsaved_tournament(terms).options
    league.round_seconds = terms.round_seconds or limit_to_suit(terms)
    if league.serializable_value("break_seconds") is None:
        league.break_seconds = min(league.round_seconds // 10, _LONGEST_USUAL_BREAK)
