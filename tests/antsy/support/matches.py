"""Whole seeded matches, to draw positions from."""

from functools import cache
from random import Random

from games.antsy.bots.levels import choose_turn
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.position import Stakes
from games.antsy.rules.ruleset import ANTSY_1, ANTSY_2
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps, take_step

LONGEST_MATCH = 4 * 102 + 3  # setup, 100 rounds, a last round, and resignations
FAVOURITES = {"invade": 50, "repel": 50, "raid": 5, "repair": 10, "harm": 5, "lay": 4}
# Players, seed, and the share of turns that are played well.
MATCHES = [(2 + number % 3, number, (0.5, 0.5, 0.8, 0.0)[number % 4]) for number in range(36)]


def random_turn(view, rng):
    draft = Draft.begin(view)
    while (options := legal_steps(draft)) and not (draft.steps and rng.random() < 0.1):
        kinds = sorted({step.do for step in options})
        kind = rng.choices(kinds, [FAVOURITES.get(kind, 1) for kind in kinds])[0]
        draft = take_step(draft, rng.choice([step for step in options if step.do == kind]))
    return draft.steps


@cache
def played(players, number, skill):
    """A whole match: a share `skill` of its turns by the bot, the rest at random."""
    seed, rng = str(number), Random(number)
    mat = ANTSY_2 if number % 5 in (1, 3) else ANTSY_1
    positions, history = [deal(mat, players, seed, rng.choice(list(Stakes)))], []
    while (seat := (now := positions[-1]).table.to_move) is not None:
        assert len(history) < LONGEST_MATCH, "The match does not end."
        if rng.random() < 0.005:
            quitter = rng.choice([seat, *now.table.rivals(seat)])
            entry = rng.choice([Move(seat, "timeout"), Move(quitter, "resign")])
        elif rng.random() < skill:
            entry = Move(seat, "turn", choose_turn(now.view(seat), rng, "medium"))
        else:
            entry = Move(seat, "turn", random_turn(now.view(seat), rng))
        history.append(entry)
        positions.append(play(now, entry, seed))
    return positions, history
