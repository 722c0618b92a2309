"""Playing again, with the same people and the same settings."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.matches.change import Change
from games.actions.matches.create import NewMatch, new_table, open_table
from games.actions.matches.seating import join_match
from games.errors import Forbidden, MatchNotActive
from games.models import Match, Seat
from games.queries.club_access import members_among
from games.queries.match import LoadedMatch, load_match


@transaction.atomic
def rematch(match_id: str, user: User, now: datetime) -> LoadedMatch:
    """The first to ask opens a table that keeps seats for the others; the rest join it."""
    played = load_match(match_id, lock=True)
    match, own_seat = played.match, played.own_seat(user.pk)
    if not match.is_over:
        raise MatchNotActive(gettext("A rematch has to wait until this match is over."))
    if not match.started_at:
        raise MatchNotActive(gettext("This match never began. Open a new table instead."))
    if match.rematch_id and not load_match(match.rematch_id, lock=True).match.is_over:
        return join_match(match.rematch_id, user, now, burned_ants=own_seat.burned_ants)

    others = [seat for seat in played.seats if seat is not own_seat]
    invitees = [seat.user for seat in others if not seat.bot_level]
    if gone := next((invitee for invitee in invitees if not invitee.is_active), None):
        raise Forbidden(gettext("You cannot play with %(name)s.") % {"name": gone.username})
    terms = _same_again(match, [seat.bot_level for seat in others if seat.bot_level], own_seat)
    table, people = new_table(terms, match.seat_count, now), [user, *invitees]
    if match.club_id and members_among(match.club_id, people) == people:
        table.club_id = match.club_id
    loaded = open_table(table, user, invitees, terms, now)
    match.rematch = loaded.match
    Change(played, now).save()
    return loaded


def _same_again(match: Match, bots: list[str], own_seat: Seat) -> NewMatch:
    return NewMatch(
        game=match.game,
        bots=bots,
        rated=match.was_rated,
        private=match.private,
        turn_seconds=match.turn_seconds,
        bank_seconds=match.bank_seconds,
        burned_ants=own_seat.burned_ants,
        options=match.game_type.completed(match.options),
    )
