"""Quick play for turn-based games: tables for two, shared by those who want the same terms."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from accounts.relations import blocked_with
from games.actions.limits import NEW_MATCHES
from games.actions.locks import lock_name
from games.actions.matches.admission import check_good_record
from games.actions.matches.change import Change
from games.actions.matches.create import NewMatch, new_table
from games.actions.matches.seating import free_seat, join_match, seat_player
from games.actions.matches.starting import start_if_full
from games.errors import Forbidden, Invalid
from games.models import Match, Queue, Seat, Status
from games.models.seat import INVITATION_LASTS
from games.queries.completion import completions
from games.queries.lists import played_by, played_by_any
from games.queries.match import LoadedMatch, load_match, load_visible_match
from games.queries.ratings import skills_at
from games.queries.strangers import strangers_to

# A table with a short clock expires soon, so that it does not start after its player has gone.
_SHORTEST_WAIT = timedelta(minutes=10)


@transaction.atomic
def pair(
    game: str,
    user: User,
    turn_seconds: int,
    now: datetime,
    *,
    rated: bool,
    bank_seconds: int = 0,
    needs_good_record: bool = False,
) -> LoadedMatch:
    """Asking again, while waiting, is harmless."""
    if rated and user.is_guest:
        raise Forbidden(gettext("A rated match needs an account. Sign up or sign in first."))
    if needs_good_record:
        check_good_record(user)
    NEW_MATCHES.spend(user, now)
    lock_name("quick pairing")
    terms = {"turn_seconds": turn_seconds, "bank_seconds": bank_seconds, "rated": rated}
    waiting = Match.objects.filter(game=game, status=Status.OPEN, queue=Queue.of(user), **terms)
    own = waiting.filter(played_by(user)).first()
    if own and (mine := load_match(own.id, lock=True)).match.status == Status.OPEN:
        if mine.match.needs_good_record == needs_good_record:
            return mine
        mine.match.needs_good_record = needs_good_record
        return Change(mine, now, user.pk).save()

    rivals = Seat.objects.filter(match__in=waiting.exclude(played_by_any(blocked_with(user))))
    rivals = rivals.exclude(strangers_to(user, "user"))
    if rated and user.owner_id:
        rivals = rivals.exclude(user__owner=user.owner_id)
    offers = list(rivals.values_list("user", "match", "match__needs_good_record"))
    records = completions([user.pk, *(rival for rival, *_ in offers if needs_good_record)])
    tables = {
        rival: match_id
        for rival, match_id, rival_asks in offers
        if records[user.pk].is_good or not rival_asks
        if not needs_good_record or records[rival].is_good
    }
    skills = skills_at(game, [user.pk, *tables])
    nearest_first = sorted(tables, key=lambda rival: abs(skills[rival].mu - skills[user.pk].mu))
    found = (load_match(tables[rival], lock=True) for rival in nearest_first)
    loaded = next((each for each in found if each.match.status == Status.OPEN), None)
    if loaded is None:
        wanted = NewMatch(game, rated=rated, turn_seconds=turn_seconds, bank_seconds=bank_seconds)
        match = new_table(wanted, 2, now)
        match.needs_good_record = needs_good_record
        wait = INVITATION_LASTS if match.honours_vacation else _SHORTEST_WAIT
        match.queue, match.expires_at = Queue.of(user), now + wait
        match.save(force_insert=True)
        loaded = LoadedMatch(match, [], [])
    change = Change(loaded, now, user.pk)
    seat_player(change, user)
    start_if_full(change)
    return change.save()


@transaction.atomic
def switch(own_id: str, offered_id: str, user: User, now: datetime) -> LoadedMatch:
    """Gives up a quick table for the last seat at another. Whoever has been paired meanwhile
    keeps that match, so two who choose each other at once get one."""
    lock_name("quick pairing")
    tables = {
        each: load_visible_match(each, user.pk, lock=True) for each in sorted({own_id, offered_id})
    }
    own, offered = tables[own_id], tables[offered_id]
    if offered.seat_of(user.pk):  # a retry
        return offered
    if not own.match.queue or own.match.is_live:
        raise Forbidden(gettext("Only a wait in turn-based quick play can be switched."))
    seat = own.own_seat(user.pk)
    if own.match.started_at:
        return own
    if offered.match.game != own.match.game or len(offered.seats) + 1 < offered.match.seat_count:
        raise Invalid.field("to", gettext("Choose a table of this game with one seat left."))
    joined = join_match(offered_id, user, now)
    if own.match.status == Status.OPEN:
        change = Change(own, now, user.pk)
        free_seat(change, seat)
        change.save()
    return joined
