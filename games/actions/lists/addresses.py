"""The addresses in a list: who has them, and which may be mailed today."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from accounts.models import Trust, User
from games.models import ClubAddress
from games.models.tournament import AddressInvitation
from games.outbound.mail_backend import has_room_for_bulk
from games.queries.trust import verified_addresses

MAILS_A_DAY = 100
MAILS_A_DAY_TO_ONE = 3
DAY = timedelta(days=1)


class MailPlan(NamedTuple):
    due: list[str]
    covered: set[str]  # `due`, and the addresses that an earlier list mailed


def may_mail(sender: User) -> bool:
    return sender.trust != Trust.WITHDRAWN and verified_addresses(sender).exists()


def plan_mail(
    sender: User,
    earlier: QuerySet[AddressInvitation] | QuerySet[ClubAddress],
    addresses: Sequence[str],
    now: datetime,
) -> MailPlan:
    """Addresses with accounts count towards the cap too, or the cap would reveal them."""
    before = set(earlier.exclude(mailed_at=None).values_list("digest", flat=True))
    today = Counter[str]()
    to_events = AddressInvitation.objects.filter(tournament__director=sender)
    for sent in (to_events, sender.invited_addresses.all()):
        today.update(sent.filter(mailed_at__gt=now - DAY).values_list("digest", flat=True))
    done = {address for address in addresses if digest(address) in before}
    rest = [a for a in addresses if a not in done and today[digest(a)] < MAILS_A_DAY_TO_ONE]
    can_send = may_mail(sender) and has_room_for_bulk()
    due = rest[: max(MAILS_A_DAY - today.total(), 0)] if can_send else []
    return MailPlan(due, done.union(due))


def owners_of(addresses: Sequence[str]) -> dict[str, User]:
    verified = EmailAddress.objects.filter(email__in=addresses, verified=True)
    return {each.email: each.user for each in verified.select_related("user")}


def digest(address: str) -> str:
    return salted_hmac("antsite.invited", address, algorithm="sha256").hexdigest()
