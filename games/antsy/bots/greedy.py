"""A bot that looks one turn ahead: on each free segment it adds the best step, again and again."""

from collections.abc import Iterator
from random import Random

from games.antsy.bots.greedy_score import judge
from games.antsy.rules.steps import Harm, Invade, Raid, Settle, Step
from games.antsy.rules.table import Draft, View
from games.antsy.rules.tiles import Tile
from games.antsy.rules.turn import legal_steps, take_step

_NOISE = 0.01  # breaks ties, so that matches differ


def choose_turn(view: View, rng: Random, level: str) -> tuple[Step, ...]:
    start = Draft.begin(view)
    if view.table.in_setup:
        return (_settle(start, rng),)
    gentle = level == "easy"

    def scored_steps(draft: Draft) -> Iterator[tuple[float, Draft]]:
        for step in legal_steps(draft):
            if not (gentle and isinstance(step, Harm | Invade | Raid)):
                after = take_step(draft, step)
                yield judge(after, gentle=gentle) + rng.random() * _NOISE, after

    turns = []
    for opening in scored_steps(start):
        turns.append(opening)
        # A step that looks bad may open the way for a good one, so every prefix competes.
        while best := max(scored_steps(turns[-1][1]), key=_score, default=None):
            turns.append(best)
    return max(turns, key=_score)[1].steps


def _score(scored: tuple[float, Draft]) -> float:
    return scored[0]


def _settle(draft: Draft, rng: Random) -> Step:
    mulligan = not {Tile.THREE_WAY, Tile.FOUR_WAY} & set(draft.hand)
    options = legal_steps(draft)
    return rng.choice([s for s in options if isinstance(s, Settle) and s.mulligan == mulligan])
