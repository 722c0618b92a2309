"""Inviting entrants from a list of names or addresses.

Nothing that the director can read may depend on who has an address, or on whether anyone does.
"""

from datetime import datetime

from accounts.models import User
from games.actions.batches import giving_way
from games.actions.lists.reading import Findings, People, SentList, read_list
from games.actions.tournaments.addresses import invite_addresses, plan_event_mail
from games.actions.tournaments.directing import load_as_director
from games.actions.tournaments.entering import require_not_over
from games.actions.tournaments.store import add_invitees, log, save, tell_of
from games.models import LogKind, Tournament
from games.queries.club_access import members_among


def invite_entrants(
    tournament_id: str, director: User, now: datetime, sent: SentList, *, preview: bool
) -> Findings:
    """If it is cut short, the list can be sent again."""
    tournament = load_as_director(tournament_id, director, lock=False)
    require_not_over(tournament)
    return invite_people(tournament, director, now, read_list(sent, director, now), preview=preview)


def invite_people(
    tournament: Tournament, director: User, now: datetime, people: People, *, preview: bool
) -> Findings:
    if tournament.members_only:
        members = members_among(tournament.club_id, people.named.values())
        people = people._replace(named={user.username.lower(): user for user in members})
    seen = set(tournament.entrants.filter(is_hidden=False).values_list("user", flat=True))
    if preview:
        return people.findings(seen, plan_event_mail(tournament, people.addresses, now).covered)
    mailed, log_entry = set[str](), None
    for users, addresses in people.batches(seen):
        with giving_way():
            tournament = load_as_director(tournament.id, director)
            require_not_over(tournament)
            if log_entry is None:
                log_entry = log(tournament, LogKind.INVITED, now, subject=director)
                save(tournament)
            # Locked, so that lists for two tournaments cannot both use the same day's cap.
            User.objects.select_for_update(no_key=True).get(pk=tournament.director_id)
            mail = plan_event_mail(tournament, addresses, now)
            invitees = add_invitees(tournament, users, director, is_hidden=False)
            invitees += invite_addresses(tournament, addresses, mail.due, director, now)
            tell_of(log_entry, invitees, now)
        mailed |= mail.covered
    return people.findings(seen, mailed)
