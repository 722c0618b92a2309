"""`antsite arena`, which reads no settings and so needs no database or data directory."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence

HELP = "Plays Antsy bots against each other with the seats rotated, and reports who wins."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots",
        metavar="BOT",
        nargs="+",
        help="one for each seat: easy, medium, hard, FILE.py:FUNCTION or MODULE:FUNCTION",
    )
    parser.add_argument("--matches", metavar="N", type=_count, default=100, help="default: 100")
    parser.add_argument("--ruleset", metavar="NAME", help="the mat: by default the newest")
    parser.add_argument("--seed", default="0", help="the same seed deals the same matches")
    parser.add_argument(
        "--jobs",
        metavar="N",
        type=_count,
        default=os.cpu_count() or 1,
        help="how many to play at once; default: one for each core",
    )


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="antsite arena", description=HELP)
    add_arguments(parser)
    options = parser.parse_args(arguments)
    return run(options.bots, options.matches, options.ruleset, options.seed, options.jobs)


def run(names: Sequence[str], matches: int, ruleset: str | None, seed: str, jobs: int) -> int:
    """Returns the exit status."""
    from games.antsy.rules.ruleset import CURRENT
    from games.offline import IllegalStep, MalformedStep, arena
    from games.offline.bots import NamedBot
    from games.offline.match import ruleset_named

    try:
        if not 2 <= len(names) <= 4:
            raise ValueError(f"Name 2, 3 or 4 bots, one for each seat, not {len(names)}.")
        mat = CURRENT if ruleset is None else ruleset_named(ruleset)
        bots = [NamedBot(name) for name in names]
    except ValueError as error:
        print(f"antsite arena: {error}", file=sys.stderr)
        return 2
    try:
        print(arena(bots, matches, ruleset=mat.name, seed=seed, jobs=jobs, progress=True))
    except (IllegalStep, MalformedStep) as error:
        print("antsite arena:", *error.__notes__, error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and lowest <= int(digits) <= highest):
            reason = f"{text!r} is not a whole number from {lowest} to {highest:,}"
            raise argparse.ArgumentTypeError(reason)
        return int(digits)

    return read


_count = whole_number(1, 1_000_000)
