"""An organiser adds, renames and removes the entrants of an event in person."""

import unicodedata
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from accounts.relations import first_blocked_with
from games.actions.in_person.access import load_in_person
from games.actions.limits import INVITEES
from games.actions.tournaments.entering import join_late, require_not_over, takes_entry
from games.actions.tournaments.store import add_invitees, log, save, tell_of
from games.actions.user_text import one_line
from games.errors import (
    Forbidden,
    IdempotencyKeyReused,
    Invalid,
    NameTaken,
    TournamentClosed,
    TournamentFull,
)
from games.models import Entrant, EntryState, LogKind, Tournament
from games.models.tournament import MAX_ENTRANT_NAME, MAX_ENTRANTS
from games.outbound.broadcast import recount_on_commit
from games.queries.club_access import is_member
from games.queries.entrants import entrant_by_name, entrant_called, names_in_use
from games.queries.free_text import (
    TextKind,
    check_may_write,
)
from games.queries.players import profile_named
from games.queries.strangers import within_reach
from games.queries.tournaments import LoadedTournament
from games.rosters.names import folded


@transaction.atomic
def add_by_name(
    tournament_id: str, user: User, now: datetime, name: str, key: str = ""
) -> Tournament:
    """Also brings back one who was removed. A repeat with the idempotency `key` does nothing."""
    tournament, name = load_in_person(tournament_id, user), clean_name(name)
    entrant = entrant_by_name(tournament, name)
    if key and (earlier := tournament.entrants.filter(idempotency_key=key).first()):
        if earlier == entrant:
            return tournament
        detail = gettext("You have used that Idempotency-Key for a different request.")
        raise IdempotencyKeyReused(detail)
    if entrant is None or entrant.state != EntryState.WITHDRAWN:
        _require_free(name, names_in_use(tournament))
        check_may_write(user, TextKind.ENTRANT_NAME, name)
        entrant = Entrant(tournament=tournament, name=name)
    entrant.idempotency_key = key
    _enter(tournament, entrant, now)
    save(tournament)
    return tournament


@transaction.atomic
def add_account(tournament_id: str, user: User, now: datetime, username: str) -> Tournament:
    """Enters or checks in the organiser, a member of the club, or one who has entered before.

    Anybody else is only invited, or a director could write to any stranger.
    """
    tournament, player = load_in_person(tournament_id, user), profile_named(username, user)
    require_not_over(tournament)
    entrant = tournament.entrants.filter(user=player).first()
    if entrant and entrant.state == EntryState.DISQUALIFIED:
        raise Forbidden(gettext("That player has been disqualified."))
    if entrant and entrant.state == EntryState.ENTERED:
        entrant.checked_in |= tournament.is_checking_in(now)
        entrant.save()
    elif _may_be_entered(tournament, user, player, entrant):
        _require_free(player.username, names_in_use(tournament), but=entrant)
        _enter(tournament, entrant or Entrant(tournament=tournament, user=player), now)
        recount_on_commit(player.pk)
    else:
        INVITEES.spend(user, now)
        if invitees := add_invitees(tournament, [player], user, is_hidden=False):
            tell_of(log(tournament, LogKind.INVITED, now, subject=user), invitees, now)
    save(tournament)
    return tournament


@transaction.atomic
def rename(tournament_id: str, user: User, now: datetime, player: str, name: str) -> Tournament:
    """Also once it is over, so that somebody's name can be taken off the site."""
    tournament, name = load_in_person(tournament_id, user), clean_name(name)
    entrant = entrant_called(tournament, player)
    if entrant.user_id:
        raise Invalid.field("player", gettext("A player with an account keeps its name."))
    if name != entrant.name:
        if folded(name) != folded(entrant.name):
            _require_free(name, names_in_use(tournament))
        check_may_write(user, TextKind.ENTRANT_NAME, name)
        entrant.name = name
        entrant.save()
        if entrant.seed:
            log(tournament, LogKind.RENAMED, now, subject=entrant)
        save(tournament)
    return tournament


@transaction.atomic
def remove(tournament_id: str, user: User, now: datetime, player: str) -> Tournament:
    """Once it has started they are withdrawn, and keep their results and their table."""
    tournament = load_in_person(tournament_id, user)
    require_not_over(tournament)
    entrant = entrant_called(tournament, player)
    if entrant.user_id is None and entrant.seed is None:
        entrant.delete()
    elif entrant.state == EntryState.ENTERED:
        entrant.state, entrant.checked_in = EntryState.WITHDRAWN, False
        entrant.save()
        log(tournament, LogKind.WITHDREW, now, subject=entrant, tell=[entrant.key])
    save(tournament)
    return tournament


def clean_name(typed: str) -> str:
    name = one_line(unicodedata.normalize("NFC", typed))
    if not any(map(str.isalnum, name)):
        raise Invalid.field("name", gettext("A name needs a letter or a digit."))
    if len(name) > MAX_ENTRANT_NAME:
        detail = gettext("A name has up to %(most)s characters.")
        raise Invalid.field("name", detail % {"most": MAX_ENTRANT_NAME})
    return name


def require_room(tournament: Tournament, count: int, returning: Entrant | None = None) -> None:
    require_not_over(tournament)
    if not takes_entry(LoadedTournament(tournament), returning, by_organiser=True):
        raise TournamentClosed(gettext("It is too late to enter this tournament."))
    room = tournament.max_entrants - tournament.entrants.filter(state=EntryState.ENTERED).count()
    if not (returning and returning.pk):  # those who were removed stay in the standings
        room = min(room, MAX_ENTRANTS - tournament.entrants.filter(user=None).count())
    if room < 1:
        raise TournamentFull(gettext("This tournament is full."))
    if room < count:
        detail = gettext("That is %(count)s more entrants, and there is room for %(room)s.")
        raise TournamentFull(detail % {"count": count, "room": room})


def _enter(tournament: Tournament, entrant: Entrant, now: datetime) -> None:
    require_room(tournament, 1, entrant)
    entrant.state, entrant.is_hidden = EntryState.ENTERED, False
    entrant.checked_in = bool(entrant.user_id) and tournament.is_checking_in(now)
    entrant.save()
    if tournament.started_at:
        join_late(tournament, entrant, now)
        entrant.save()


def _may_be_entered(
    tournament: Tournament, organiser: User, player: User, entrant: Entrant | None
) -> bool:
    if not player.is_active or player.is_bot or first_blocked_with(organiser, [player]):
        return False
    if not within_reach(tournament, [player]):
        return False
    is_member_here = is_member(tournament.club_id, player)
    if tournament.members_only:
        return is_member_here
    return player == organiser or is_member_here or bool(entrant and entrant.seed)


def _require_free(name: str, taken: dict[str, str], but: Entrant | None = None) -> None:
    if (other := taken.get(folded(name))) and not (but and but.seed):
        detail = gettext(
            "“%(name)s” is in this tournament already. If this is somebody else, "
            "tell them apart by a surname or an initial."
        )
        raise NameTaken(detail % {"name": other})
