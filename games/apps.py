from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.sockets import revocation  # noqa: F401 - connects its signal receivers
