"""The accounts of the site's own bots."""

from django.contrib.auth.hashers import make_password

from accounts.models import User


def site_bot(level: str, seated_already: int) -> User:
    # No player can register these names, because they hold a space.
    name = f"{level.capitalize()} Bot" + (f" {seated_already + 1}" if seated_already else "")
    defaults = {"is_bot": True, "password": make_password(None)}
    return User.objects.get_or_create(username=name, defaults=defaults)[0]
