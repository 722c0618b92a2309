"""Joining, checking in and withdrawing."""

from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext

from accounts.models import User
from accounts.relations import blockers_of
from games.actions.limits import CODE_TRIES
from games.actions.matches.admission import check_good_record, check_rating
from games.actions.tournaments.chores import with_chores
from games.actions.tournaments.store import log, save
from games.actions.tournaments.tables import resign_from, running_matches
from games.errors import Forbidden, NameTaken, TournamentClosed, TournamentFull
from games.models import Admission, Entrant, EntryState, Format, LogKind, Table, Tournament
from games.outbound.broadcast import recount_on_commit
from games.queries.club_access import admission_of, may_direct, require_member
from games.queries.entrants import entrant_by_name
from games.queries.lists import played_by
from games.queries.tournaments import LoadedTournament, load_tournament, load_visible


@transaction.atomic
def join_tournament(tournament_id: str, user: User, now: datetime, code: str = "") -> Tournament:
    """Joining twice is harmless. While check-in is open, it checks in too."""
    tournament = load_visible(tournament_id, user, lock=True)
    entrant = _entrant(tournament, user) or Entrant(tournament=tournament, user=user)
    if entrant.state != EntryState.ENTERED:
        _check_may_enter(tournament, entrant, user, code, now)
        if tournament.started_at:
            join_late(tournament, entrant, now)
        entrant.state, entrant.is_hidden = EntryState.ENTERED, False
    elif entrant.checked_in or not tournament.is_checking_in(now):
        return tournament
    entrant.checked_in = tournament.is_checking_in(now)
    entrant.save()
    recount_on_commit(user.pk)
    save(tournament)
    return tournament


def check_in(tournament_id: str, user: User, now: datetime) -> Tournament:
    tournament = load_visible(tournament_id, user)
    if not tournament.entrants.filter(user=user, state=EntryState.ENTERED).exists():
        raise Forbidden(gettext("You have not entered this tournament."))
    if not tournament.is_checking_in(now):
        raise TournamentClosed(gettext("Check-in is open only in the half hour before the start."))
    return join_tournament(tournament_id, user, now)


@with_chores
def withdraw(tournament_id: str, user: User, now: datetime) -> Tournament:
    """Resigns their running matches, or declines their invitation. Asking twice is harmless."""
    tournament = load_visible(tournament_id, user, lock=True)
    if (entrant := _entrant(tournament, user)) is None:
        raise Forbidden(gettext("You have not entered this tournament."))
    require_not_over(tournament)
    if entrant.state in (EntryState.ENTERED, EntryState.INVITED):
        entrant.state, entrant.checked_in = EntryState.WITHDRAWN, False
        entrant.save()
        if tournament.league_id:
            user.signups.filter(league=tournament.league_id).delete()
        if entrant.seed:
            log(tournament, LogKind.WITHDREW, now, subject=user)
            running = running_matches(tournament, played_by(user))
            resign_from(tournament, running, now, user_id=user.pk, is_ordered=False)
        recount_on_commit(user.pk)
        if not entrant.is_hidden:  # a new version would tell the director that somebody declined
            save(tournament)
    return tournament


def take_out(tournament_id: str, user: User, now: datetime) -> None:
    """Withdraws them, and leaves their running matches to be played out."""
    tournament = load_tournament(tournament_id, lock=True)
    entrant = tournament.entrants.filter(user=user).first()
    is_in = entrant and entrant.state in (EntryState.ENTERED, EntryState.INVITED)
    if entrant is None or not is_in or tournament.is_over:
        return
    entrant.state, entrant.checked_in = EntryState.WITHDRAWN, False
    entrant.save()
    if entrant.seed:
        log(tournament, LogKind.WITHDREW, now, subject=user)
    recount_on_commit(user.pk)
    if not entrant.is_hidden:  # a new version would say who has an invited address
        save(tournament)


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise TournamentClosed(gettext("This tournament is over."))


def takes_entry(
    loaded: LoadedTournament, entrant: Entrant | None, *, by_organiser: bool = False
) -> bool:
    """Whether entries are open: before the start, or while a round remains that they could join."""
    tournament = loaded.tournament
    if tournament.is_over or not tournament.started_at:
        return not tournament.is_over
    is_returning = bool(entrant and entrant.seed) and tournament.format != Format.KNOCKOUT
    may_join = tournament.late_joining or is_returning
    rounds = tournament.rounds.count()
    latest = Table.objects.filter(round__tournament=tournament, round__number=rounds)
    if by_organiser and not latest.filter(places__isnull=False).exists():
        rounds -= 1  # they can pair it again
    return may_join and rounds < loaded.planned_rounds


def _entrant(tournament: Tournament, user: User) -> Entrant | None:
    return tournament.entrants.filter(user=user).first()


def _check_may_enter(
    tournament: Tournament, entrant: Entrant, user: User, code: str, now: datetime
) -> None:
    require_not_over(tournament)
    if tournament.members_only:
        require_member(tournament.club_id, user)
    if entrant.state == EntryState.DISQUALIFIED or _is_shut_out(tournament, user):
        raise Forbidden(gettext("You cannot enter this tournament."))
    if not takes_entry(LoadedTournament(tournament), entrant):
        raise TournamentClosed(gettext("It is too late to enter this tournament."))
    if user.is_guest and tournament.rated:
        raise Forbidden(gettext("A rated tournament needs an account. Sign up or sign in first."))
    if user.is_bot and not tournament.allow_bots:
        raise Forbidden(gettext("This tournament does not admit bot accounts."))
    if not (entrant.was_invited or entrant.seed):
        check_rating(tournament, user)
        if tournament.needs_good_record:
            check_good_record(user)
        if not may_direct(tournament, user):
            _check_code(tournament, user, code, now)
    if tournament.in_person and (namesake := entrant_by_name(tournament, user.username)):
        detail = gettext(
            "An organiser has entered “%(name)s” by name. If that is you, you are in. "
            "If not, ask them to change that name."
        )
        raise NameTaken(detail % {"name": namesake.name})
    if tournament.entrants.filter(state=EntryState.ENTERED).count() >= tournament.max_entrants:
        raise TournamentFull(gettext("This tournament is full."))


def _is_shut_out(tournament: Tournament, user: User) -> bool:
    """Banned from its club, or blocked by its creator while they still direct it."""
    if tournament.club_id and admission_of(tournament.club_id, user) == Admission.BANNED:
        return True
    is_blocked = blockers_of(user).filter(pk=tournament.director_id).exists()
    return is_blocked and may_direct(tournament, tournament.director)


def _check_code(tournament: Tournament, user: User, typed: str, now: datetime) -> None:
    if not tournament.entry_code:
        return
    if not typed.strip():
        raise Forbidden(gettext("This tournament needs an entry code. Ask its director."))
    CODE_TRIES.spend(user, now)
    codes = ("".join(code.split()).casefold() for code in (typed, tournament.entry_code))
    if not constant_time_compare(*codes):
        raise Forbidden(gettext("That is not the entry code."))


def join_late(tournament: Tournament, entrant: Entrant, now: datetime) -> None:
    if entrant.seed is None:  # only the first time, so that rejoining earns no credit
        entrant.seed = (tournament.entrants.aggregate(last=Max("seed"))["last"] or 0) + 1
        entrant.credited_round = tournament.rounds.count()
    log(tournament, LogKind.JOINED_LATE, now, subject=entrant)
