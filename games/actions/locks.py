"""Mutual exclusion where there is no row to lock."""

from zlib import crc32

from django.db import connection


def lock_name(name: str) -> None:
    """Held until the transaction ends. SQLite needs no lock, as it runs one writer at a time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])
