from django.apps import AppConfig
from django.utils.translation import gettext

from games.rules.words import translate_with


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.sockets import revocation  # noqa: F401 - connects its signal receivers

        translate_with(gettext)
