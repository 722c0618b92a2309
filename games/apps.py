from django.apps import AppConfig
from django.conf import settings
from django.utils.translation import gettext

from games.core.registry import register_games
from games.core.translation import translate_with


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        register_games(settings.GAMES)
        # These connect their signal receivers.
        from accounts import devices  # noqa: F401
        from games.actions.lists import members  # noqa: F401
        from games.actions.notices import pushing  # noqa: F401
        from games.actions.players import guests, safe_mode, trust  # noqa: F401
        from games.actions.tournaments import addresses  # noqa: F401
        from games.sockets import revocation  # noqa: F401

        translate_with(gettext)
