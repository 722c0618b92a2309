"""Invitations to addresses, which reach whoever has verified one, now or later."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from games.actions.lists.addresses import MailPlan, digest, owners_of, plan_mail
from games.actions.tournaments.store import add_invitees, tell_of
from games.models import LogKind, Tournament
from games.models.tournament import AddressInvitation
from games.outbound.mail import send_invitation
from games.queries.tournaments import load_tournament


def plan_event_mail(tournament: Tournament, addresses: Sequence[str], now: datetime) -> MailPlan:
    """Somebody without an account is no member, so is not mailed about a members' event."""
    earlier = tournament.address_invitations.all()
    return plan_mail(
        tournament.director, earlier, () if tournament.members_only else addresses, now
    )


def invite_addresses(
    tournament: Tournament, addresses: Sequence[str], due: Collection[str], by: User, now: datetime
) -> list[User]:
    """Mails addresses that have no account. Returns the accounts, which get a notice instead."""
    AddressInvitation.objects.bulk_create(
        (AddressInvitation(tournament=tournament, digest=digest(each)) for each in addresses),
        ignore_conflicts=True,
    )
    tournament.address_invitations.filter(digest__in=map(digest, due)).update(mailed_at=now)
    owners = owners_of(addresses)
    for address in due:
        if address not in owners:
            send_invitation(address, tournament)
    return add_invitees(tournament, owners.values(), by, is_hidden=True)


@receiver(post_save, sender=EmailAddress)
def hand_over_invitations(instance: EmailAddress, **_: Any) -> None:
    """Invites an address's new owner. Nothing is logged or broadcast for the director to see."""
    if not instance.verified:
        return
    waiting = Tournament.objects.filter(
        address_invitations__digest=digest(instance.email.lower()), ended_at=None
    )
    for tournament_id in waiting.order_by("id").values_list("id", flat=True):
        with transaction.atomic():
            tournament = load_tournament(tournament_id, lock=True)
            log_entry = tournament.log.filter(kind=LogKind.INVITED).latest("pk")
            host = log_entry.subject or tournament.director
            invitees = add_invitees(tournament, [instance.user], host, is_hidden=True)
            tell_of(log_entry, invitees, timezone.now())
