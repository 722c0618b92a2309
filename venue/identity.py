"""The site's logo, contact and welcome. Its name is `settings.SITE_NAME`."""

from django.core.cache import cache

from venue.models import Identity

_KEY, _KEPT_SECONDS = "venue.identity", 60
_FIELDS = ("contact", "welcome", "logo_version")


def identity() -> Identity:
    """Without its pictures, and only to read. Every page asks, so it is cached."""
    if (fields := cache.get(_KEY)) is None:
        fields = Identity.objects.values(*_FIELDS).first() or {}
        cache.set(_KEY, fields, _KEPT_SECONDS)
    return Identity(**fields)


def forget_identity() -> None:
    cache.delete(_KEY)
