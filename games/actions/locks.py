"""Mutual exclusion, by a name or by a player, where the work has no row of its own to lock."""

from zlib import crc32

from django.db import connection
from django.utils.translation import gettext

from accounts.models import User
from games.errors import Unauthenticated


def lock_name(name: str) -> None:
    """Held until the transaction ends. SQLite needs no lock, as it runs one writer at a time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])


def lock_player(user: User) -> None:
    """Also refuses if their account has gone meanwhile, so that nothing is stored after it."""
    if not User.objects.filter(pk=user.pk, is_active=True).select_for_update(no_key=True):
        raise Unauthenticated(gettext("You have been signed out."))
