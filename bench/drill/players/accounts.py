"""The players' accounts, each with a confirmed address."""

from collections.abc import Sequence

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.models import User
from accounts.tokens import issue_token
from bench.drill.players.client import Client
from bench.drill.scene import Scene


def address_of(username: str) -> str:
    return f"{username}@example.org"


@transaction.atomic
def enrol(scene: Scene, prefix: str, count: int, silenced: Sequence[str] = ()) -> list[Client]:
    names = [f"{prefix}{number}" for number in range(count)]
    users = User.objects.bulk_create(
        User(username=name, email=address_of(name), silenced=list(silenced)) for name in names
    )
    EmailAddress.objects.bulk_create(
        EmailAddress(user=user, email=user.email, primary=True, verified=True) for user in users
    )
    return [Client(scene, user.username, issue_token(user, "drill")) for user in users]
