from tests.settings import *  # noqa: F403
from tests.settings import GAMES, INSTALLED_APPS

GAMES = [*GAMES, "tests.games.crumbs"]
INSTALLED_APPS = [*INSTALLED_APPS, "tests.games.crumbs"]
