from functools import partial
from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from antsite.hosting.startup import prepare_database
from games.actions.matches.ratings import recompute_ratings
from games.core.registry import GAMES


class Command(BaseCommand):
    help = "Works out every rating again from the finished rated matches."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        for game in GAMES.values():
            progress = partial(tqdm, desc=game.label, unit="match")
            self.stdout.write(
                f"{game.label}: {recompute_ratings(game.name, progress)} ratings changed"
            )
