"""An Antsy bot that needs no server. Try it: antsite arena examples/offline_bot.py easy"""

from collections.abc import Iterator
from random import Random

from games.offline import Turn

JUNCTIONS = {"three_way", "four_way"}


def play(turn: Turn, rng: Random) -> Turn:
    """The best of every opening, each followed by the best next step again and again."""

    def follow(turn: Turn) -> Iterator[Turn]:
        yield turn
        if turn.legal_steps:
            yield from follow(max(map(turn.then, turn.legal_steps), key=worth))

    def worth(turn: Turn) -> float:
        return score(turn) + rng.random() / 100

    return max((end for step in turn.legal_steps for end in follow(turn.then(step))), key=worth)


def score(turn: Turn) -> float:
    mine, hand = turn.state["colonies"][turn.seat], set(turn.state["hand"])
    missing, ends = 7 - len(mine["chambers"]), mine["open_ends"]
    wanted = {tile for tile in hand if tile.endswith(("chamber", "storage", "barracks", "dorms"))}
    wanted = wanted - set(mine["chambers"]) | (hand & JUNCTIONS if ends < missing else set())
    stuck = missing > 0 and ends == 0
    colony = -3 * missing - abs(missing - ends) - 2 * mine["covered"] - 5 * stuck
    return float(colony + 0.7 * len(wanted) - 0.4 * len(turn.state["hand"]))
