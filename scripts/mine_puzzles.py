"""Mines the puzzles that a new site starts with. Each is stored with the seed of its match."""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from tqdm import tqdm

from games.antsy.puzzles.mining import mine
from games.antsy.puzzles.puzzle import Goal
from games.antsy.puzzles.shipped import write_shipped

WANTED = {Goal.FINISH: 60, Goal.CLOSE: 36, Goal.STOP: 22}


def mined(goal: Goal) -> Iterator[dict[str, Any]]:
    for number in count():
        if found := mine(seed := f"{goal} {number}", goal):
            yield {"seed": seed, **found.to_json()}


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    batches = (tqdm(islice(mined(goal), most), goal, most) for goal, most in WANTED.items())
    write_shipped([puzzle for batch in batches for puzzle in batch])


if __name__ == "__main__":
    main()
