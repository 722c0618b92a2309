"""Making a list's names into the entrants of an event in person."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from accounts.relations import blocked_with
from games.actions.batches import giving_way
from games.actions.in_person.access import load_in_person
from games.actions.in_person.entrants import clean_name, require_room
from games.actions.lists.reading import Finding, Findings, LineStatus, SentList, read_list
from games.actions.tournaments.directing import load_as_director
from games.actions.tournaments.entering import join_late, require_not_over
from games.actions.tournaments.inviting import invite_entrants, invite_people
from games.actions.tournaments.store import save
from games.errors import Invalid
from games.models import Entrant, EntryState, Membership, Tournament
from games.outbound.broadcast import recount_on_commit
from games.queries.entrants import names_in_use
from games.queries.free_text import (
    TextKind,
    check_may_write,
)
from games.rosters.names import folded, parse_names
from games.rosters.roster import Row

_ENTERED_AT_ONCE = 50


def take_list(
    tournament_id: str, director: User, now: datetime, sent: SentList, *, preview: bool
) -> Findings:
    """In person it enters names and members. Everybody else is invited, as to any tournament."""
    tournament = load_as_director(tournament_id, director, lock=False)
    if not tournament.in_person:
        return invite_entrants(tournament_id, director, now, sent, preview=preview)
    require_not_over(tournament)
    members: dict[str, User] = {}

    def members_among(names: set[str]) -> dict[str, User]:
        members.update((u.username.lower(), u) for u in _members(tournament, director, names))
        return members

    people = read_list(sent, director, now, partial(parse_names, members_among=members_among))
    taken, listed = set(names_in_use(tournament)), set[str]()
    found = [_finding(row, members, taken, listed) for row in people.roster.rows]
    if new := [each for each in found if each and each.finding == LineStatus.ENTERS]:
        check_may_write(director, TextKind.ENTRANT_NAME, *(each.row.name for each in new))
        require_room(tournament, len(new))
    for start in () if preview else range(0, len(new), _ENTERED_AT_ONCE):
        _enter(tournament_id, director, new[start : start + _ENTERED_AT_ONCE], members, now)
    rest = [row for row, each in zip(people.roster.rows, found, strict=True) if each is None]
    others = people._replace(roster=people.roster._replace(rows=rest))
    invited = invite_people(tournament, director, now, others, preview=preview)
    lines = iter(invited.lines)
    return invited._replace(lines=[each or next(lines) for each in found])


def _members(tournament: Tournament, director: User, names: set[str]) -> QuerySet[User]:
    """Of those names, the accounts that an organiser may enter unasked."""
    in_club = Membership.objects.filter(club=tournament.club_id).values("user")
    known = Q(pk=director.pk) | Q(pk__in=in_club) if tournament.club_id else Q(pk=director.pk)
    users = User.objects.filter(known, is_active=True, is_bot=False)
    return users.alias(folded=Lower("username")).filter(folded__in=names)


def _finding(
    row: Row, members: dict[str, User], taken: set[str], listed: set[str]
) -> Finding | None:
    """None for a row that is left to be invited. It adds the row to `listed`."""
    try:
        row = row._replace(name=row.name and clean_name(row.name))
    except Invalid:
        return Finding(row._replace(name=""), LineStatus.NOBODY, None, None)
    if not (who := folded(row.name or row.username or row.address)):
        return None
    member, is_repeat = members.get(row.username), who in listed
    listed.add(who)
    if is_repeat:
        return Finding(row, LineStatus.REPEAT, None, None)
    if not (row.name or member):
        return None
    status = LineStatus.ALREADY if who in taken else LineStatus.ENTERS
    return Finding(row, status, member.username if member else None, None)


def _enter(
    tournament_id: str,
    director: User,
    lines: Sequence[Finding],
    members: dict[str, User],
    now: datetime,
) -> None:
    with giving_way():
        tournament = load_in_person(tournament_id, director)
        taken = names_in_use(tournament)  # again, as another organiser may be adding names
        rows = [each.row for each in lines if folded(each.username or each.row.name) not in taken]
        users = [members[row.username] for row in rows if row.username]
        entries = tournament.entrants.filter(user__in=users)
        # Blocks are honoured silently, so that a list cannot reveal who blocks whom.
        barred = set(blocked_with(director).values_list("pk", flat=True))
        barred.update(entries.filter(state=EntryState.DISQUALIFIED).values_list("user", flat=True))
        users = [user for user in users if user.pk not in barred]
        entered = {"tournament": tournament, "state": EntryState.ENTERED}
        new = [Entrant(name=row.name, **entered) for row in rows if row.name]
        is_checking_in = tournament.is_checking_in(now)
        new += [Entrant(user=user, checked_in=is_checking_in, **entered) for user in users]
        if not new:
            return
        require_room(tournament, len(new))
        entries.filter(user__in=users).delete()  # invitations, answered or not
        Entrant.objects.bulk_create(new)
        for entrant in new if tournament.started_at else ():
            join_late(tournament, entrant, now)
            entrant.save()
        recount_on_commit(*(user.pk for user in users))
        save(tournament)
