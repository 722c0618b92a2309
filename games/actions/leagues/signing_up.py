"""Joining and leaving a league. Both take effect with the next season."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.batches import giving_way
from games.actions.leagues.opening import drop_ineligible
from games.actions.leagues.terms import close, require_not_closed
from games.actions.matches.admission import check_good_record
from games.actions.tournaments.store import log, save
from games.errors import Forbidden, LeagueFull
from games.models import EntryState, League, LogKind
from games.models.league import MAX_LEAGUE_PLAYERS
from games.queries.club_access import require_member
from games.queries.leagues import find_league, load_league, shut_out_of
from games.queries.tournaments import load_tournament


@transaction.atomic
def join_league(league_id: str, user: User, now: datetime) -> League:
    """Joining twice is harmless."""
    league = load_league(league_id, user, lock=True)
    require_not_closed(league)
    if not league.signups.filter(user=user).exists():
        _check_may_join(league, user)
        league.signups.create(user=user)
        _return_to_division(league, user, now)
    if league.lacks_players:
        _stop_waiting_if_enough(league, now)
    return league


@transaction.atomic
def leave_league(league_id: str, user: User) -> League:
    """Their running matches go on. Leaving twice is harmless."""
    league = load_league(league_id, user, lock=True)
    league.signups.filter(user=user).delete()
    return league


def close_leagues_of(user: User, now: datetime) -> None:
    """For a deleted director. A club's leagues carry on under its organisers."""
    own = user.directed_leagues.filter(club=None, closed_at=None)
    for league_id in own.values_list("id", flat=True):
        with giving_way():
            close(find_league(league_id, lock=True), now)


def _return_to_division(league: League, user: User, now: datetime) -> None:
    """Or its end would count them as having left, and take their new sign-up away."""
    withdrawn = user.entries.filter(state=EntryState.WITHDRAWN)
    running = withdrawn.filter(tournament__league=league, tournament__ended_at=None)
    for tournament_id in list(running.values_list("tournament", flat=True)):
        tournament = load_tournament(tournament_id, lock=True)
        if withdrawn.filter(tournament=tournament).update(state=EntryState.ENTERED):
            log(tournament, LogKind.JOINED_LATE, now, subject=user)
            save(tournament)


def _stop_waiting_if_enough(league: League, now: datetime) -> None:
    drop_ineligible(league)
    if league.signups.count() > 1:
        league.due_at, league.lacks_players = now + timedelta(seconds=league.break_seconds), False
        league.save()


def _check_may_join(league: League, user: User) -> None:
    if user.is_guest:
        raise Forbidden(gettext("A league needs an account. Sign up or sign in first."))
    if shut_out_of(league).filter(pk=user.pk).exists():
        raise Forbidden(gettext("You cannot join this league."))
    if user.is_bot and not league.allow_bots:
        raise Forbidden(gettext("This league does not admit bot accounts."))
    if league.members_only:
        require_member(league.club_id, user)
    if league.needs_good_record:
        check_good_record(user)
    if league.signups.count() >= MAX_LEAGUE_PLAYERS:
        detail = gettext("This league is full, with %(most)s players.")
        raise LeagueFull(detail % {"most": MAX_LEAGUE_PLAYERS})
