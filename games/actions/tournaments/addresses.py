"""Invitations to addresses, which reach whoever has verified one, now or later."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.actions.tournaments.store import add_invitees, tell_of
from games.models import LogKind, Tournament
from games.models.tournament import AddressInvitation
from games.outbound.mail import send_invitation
from games.outbound.mail_backend import has_room_for_bulk
from games.queries.tournaments import load_tournament

MAILS_A_DAY = 100
MAILS_A_DAY_TO_ONE = 3
DAY = timedelta(days=1)


class MailPlan(NamedTuple):
    due: list[str]
    covered: set[str]  # `due`, and the addresses that an earlier list mailed


def may_mail(director: User) -> bool:
    return bool(EmailAddress.objects.filter(user=director, verified=True).exists())


def plan_mail(tournament: Tournament, addresses: Sequence[str], now: datetime) -> MailPlan:
    """Addresses with accounts count towards the cap too, or the cap would reveal them."""
    director = tournament.director
    sent = AddressInvitation.objects.exclude(mailed_at=None).values_list("digest", flat=True)
    before = set(sent.filter(tournament=tournament))
    today = Counter(sent.filter(tournament__director=director, mailed_at__gt=now - DAY))
    done = {address for address in addresses if _digest(address) in before}
    rest = [a for a in addresses if a not in done and today[_digest(a)] < MAILS_A_DAY_TO_ONE]
    can_send = may_mail(director) and not tournament.members_only and has_room_for_bulk()
    due = rest[: max(MAILS_A_DAY - today.total(), 0)] if can_send else []
    return MailPlan(due, done.union(due))


def invite_addresses(
    tournament: Tournament, addresses: Sequence[str], due: Collection[str], now: datetime
) -> list[User]:
    """Mails addresses that have no account. Returns the accounts, which get a notice instead."""
    AddressInvitation.objects.bulk_create(
        (AddressInvitation(tournament=tournament, digest=_digest(each)) for each in addresses),
        ignore_conflicts=True,
    )
    tournament.address_invitations.filter(digest__in=map(_digest, due)).update(mailed_at=now)
    verified = EmailAddress.objects.filter(email__in=addresses, verified=True)
    owners = {each.email: each.user for each in verified.select_related("user")}
    for address in due:
        if address not in owners:
            send_invitation(address, tournament)
    return add_invitees(tournament, owners.values(), is_hidden=True)


@receiver(post_save, sender=EmailAddress)
def hand_over_invitations(instance: EmailAddress, **_: Any) -> None:
    """Invites an address's new owner. Nothing is logged or broadcast for the director to see."""
    if not instance.verified:
        return
    waiting = Tournament.objects.filter(
        address_invitations__digest=_digest(instance.email.lower()), ended_at=None
    )
    for tournament_id in waiting.order_by("id").values_list("id", flat=True):
        with transaction.atomic():
            tournament = load_tournament(tournament_id, lock=True)
            invitees = add_invitees(tournament, [instance.user], is_hidden=True)
            log_entry = tournament.log.filter(kind=LogKind.INVITED).latest("pk")
            tell_of(log_entry, invitees, timezone.now())


def _digest(address: str) -> str:
    return salted_hmac("antsite.invited", address, algorithm="sha256").hexdigest()
