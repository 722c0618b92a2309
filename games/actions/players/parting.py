"""Ending what is pending between a child and strangers. Matches under way are played out."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.actions.batches import delete_in_batches, giving_way
from games.actions.clubs.news import drop_candidate
from games.actions.matches.invitations import remove_from_table
from games.actions.tournaments.entering import take_out
from games.models import (
    Admission,
    Candidate,
    Closure,
    Club,
    Entrant,
    Invitation,
    League,
    Match,
    Membership,
    Seat,
    Status,
    Tournament,
)
from games.models.club import ORGANISING
from games.outbound.broadcast import recount_on_commit
from games.queries.lists import awaiting, being_played_by
from games.queries.match import load_match
from games.queries.strangers import known_to, run_for, strangers_among


def part_from_strangers(child: User, now: datetime, *, withdraws: bool) -> None:
    """It is safe to repeat. It takes many short transactions, so hold no lock.

    Only their own choice `withdraws` them from events and leagues, since that cannot be undone.
    """
    for account in (child, *child.bots.filter(deleted_at=None)):
        if account.is_safe:
            _leave_tables(account, now)
            if withdraws:
                _leave_events(account, now)
            _drop_event_notices(account)
            _drop_clubs(account)


def with_something_to_end(members: QuerySet[User], club: Club) -> QuerySet[User]:
    """Of a safe club's members, all whom `part_from_strangers` might concern, in one query."""
    pending: list[QuerySet[Any]] = [
        Seat.objects.filter(place=None, match__status=Status.OPEN),
        Invitation.objects.filter(match__status=Status.OPEN),
        Entrant.objects.exclude(tournament__club=club),
        Candidate.objects.all(),
    ]
    concerned = Q(Exists(User.objects.filter(owner=OuterRef("pk"))))
    for rows in pending:
        concerned |= Q(Exists(rows.filter(user=OuterRef("pk"))))
    return members.filter(concerned)


def _leave_tables(child: User, now: datetime) -> None:
    tables = Match.objects.filter(awaiting(child) | being_played_by([child]), status=Status.OPEN)
    for match_id in list(tables.values_list("id", flat=True)):
        with giving_way():
            loaded = load_match(match_id, lock=True)
            others = [*(seat.user for seat in loaded.seats), *loaded.awaited]
            strangers = strangers_among(child, others)
            is_host = loaded.match.creator_id == child.pk
            for leaver in strangers if is_host or not strangers else [child]:
                if loaded.match.status == Status.OPEN:
                    remove_from_table(loaded, leaver, Closure.DECLINED, now)


def _leave_events(child: User, now: datetime) -> None:
    strangers = ~run_for(child, "director")
    child.signups.filter(league__in=League.objects.filter(strangers)).delete()
    events = Tournament.objects.filter(strangers, pk__in=child.entries.values("tournament"))
    for tournament_id in list(events.filter(ended_at=None).values_list("id", flat=True)):
        with giving_way():
            take_out(tournament_id, child, now)


def _drop_event_notices(child: User) -> None:
    events = Tournament.objects.filter(pk__in=child.entries.values("tournament"))
    events = events.exclude(run_for(child, "director"))
    delete_in_batches(child.notices.filter(log_entry__tournament__in=events))
    recount_on_commit(child.pk)


def _drop_clubs(child: User) -> None:
    """Invitations and requests, or a stranger's answer would make them the child's organiser."""
    unwanted = Q(state=Admission.INVITED) | Q(state=Admission.REQUESTED, club__safe=False)
    known = Membership.objects.filter(known_to(child, "user"), role__in=ORGANISING)
    dropped = child.candidacies.filter(unwanted).exclude(club__in=known.values("club"))
    for club_id in list(dropped.values_list("club", flat=True)):
        with giving_way():
            drop_candidate(Club.objects.select_for_update(no_key=True).get(pk=club_id), child)
