"""Inviting a club's members from a list. Nobody is a member until they accept.

Nothing that an organiser can read may depend on who has an address, or on whether anyone does. So
only members are `already`: anybody else may have been invited by an address.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from games.actions.batches import giving_way
from games.actions.clubs.membership import invite
from games.actions.lists.addresses import digest, owners_of, plan_mail
from games.actions.lists.reading import Findings, SentList, read_list
from games.models import Club, ClubAddress
from games.outbound.mail import send_club_invitation
from games.queries.club_access import load_as_organiser, may_organise


def invite_members(
    club_id: str, organiser: User, now: datetime, sent: SentList, *, preview: bool
) -> Findings:
    """If it is cut short, the list can be sent again."""
    club = load_as_organiser(club_id, organiser)
    people = read_list(sent, organiser, now)
    seen = set(club.memberships.values_list("user", flat=True))
    if preview:
        mail = plan_mail(organiser, club.addresses.all(), people.addresses, now)
        return people.findings(seen, mail.covered)
    mailed = set[str]()
    for users, addresses in people.batches(seen):
        with giving_way():
            club = load_as_organiser(club_id, organiser, lock=True)
            invite(club, users, now, organiser)
            mailed |= _invite_addresses(club, organiser, addresses, now)
    return people.findings(seen, mailed)


def _invite_addresses(
    club: Club, sender: User, addresses: Sequence[str], now: datetime
) -> set[str]:
    """Returns those that are mailed, or would be if they had no account."""
    # Locked, so that two lists cannot both use the same day's cap.
    User.objects.select_for_update(no_key=True).get(pk=sender.pk)
    mail, owners = plan_mail(sender, club.addresses.all(), addresses, now), owners_of(addresses)
    ClubAddress.objects.bulk_create(
        (
            ClubAddress(
                club=club, digest=digest(each), sender=sender, is_waiting=each not in owners, at=now
            )
            for each in addresses
        ),
        update_conflicts=True,
        unique_fields=["digest", "club"],
        update_fields=["is_waiting", "at"],
    )
    club.addresses.filter(digest__in=map(digest, mail.due)).update(sender=sender, mailed_at=now)
    for address in mail.due:
        if address not in owners:
            send_club_invitation(address, sender)
    _invite_unseen(club, owners.values(), sender, now)
    return mail.covered


def _invite_unseen(club: Club, users: Collection[User], sender: User, now: datetime) -> None:
    """Leaves a request to join as it is, since its going would show whose the address is."""
    known = set(club.candidates.filter(user__in=users).values_list("user", flat=True))
    invite(club, [user for user in users if user.pk not in known], now, sender)


@receiver(post_save, sender=EmailAddress)
def hand_over_club_invitations(instance: EmailAddress, **_: Any) -> None:
    """Invites an address's new owner, once, if whoever listed it still organises the club."""
    if not instance.verified:
        return
    waiting = ClubAddress.objects.filter(digest=digest(instance.email.lower()), is_waiting=True)
    for each in waiting.select_related("sender").order_by("club"):
        with transaction.atomic():
            club = Club.objects.select_for_update(no_key=True).get(pk=each.club_id)
            was_waiting = waiting.filter(pk=each.pk).update(is_waiting=False)
            if was_waiting and may_organise(club.id, each.sender):
                _invite_unseen(club, [instance.user], each.sender, timezone.now())
