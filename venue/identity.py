"""The site's logo, contact and welcome. Its name is `settings.SITE_NAME`."""

from django.core.cache import cache
from django.db import DatabaseError, InterfaceError, transaction

from venue.models import Identity

_KEY, _KEPT_SECONDS = "venue.identity", 60
_FIELDS = ("contact", "welcome", "logo_version")


def identity() -> Identity:
    """Without its pictures, and only to read. Every page asks, so it is cached."""
    if (fields := cache.get(_KEY)) is None:
        try:
            fields = Identity.objects.values(*_FIELDS).first() or {}
        except (DatabaseError, InterfaceError):
            return Identity()  # the rules and the error pages need no database
        cache.set(_KEY, fields, _KEPT_SECONDS)
    return Identity(**fields)


def save_identity(changed: Identity) -> None:
    changed.save()
    cache.delete(_KEY)
    transaction.on_commit(lambda: cache.delete(_KEY))  # a page may have read the old one meanwhile


def stored_picture(field: str) -> bytes:
    """`logo`, `icon_192` or `icon_512`. Empty if the site has no logo of its own."""
    return bytes(Identity.objects.values_list(field, flat=True).first() or b"")
