from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from antsite.hosting.startup import prepare_database
from games.actions.matches.rerating import rated_matches, recompute_ratings
from games.core.registry import GAMES


class Command(BaseCommand):
    help = "Works out every rating again from the finished rated matches."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        for game in GAMES.values():
            total = rated_matches(game.name).count()
            with tqdm(desc=game.label, total=total, unit="match") as progress:
                changed = recompute_ratings(game.name, progress.update)
            self.stdout.write(f"{game.label}: {changed} ratings changed")
