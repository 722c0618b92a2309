from random import Random

from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.ruleset import ANTSY_1
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps, take_step


def random_turns(players, count, seed):
    """Each turn's view and finished draft. Kinds of step are equally likely, so rare ones occur."""
    rng, position = Random(seed), deal(ANTSY_1, players, seed)
    while position.turn < count and not position.table.ending:
        view = position.view(position.table.to_move)
        draft = Draft.begin(view)
        while (legal := legal_steps(draft)) and (not draft.steps or rng.random() < 0.9):
            kind = rng.choice(sorted({step.do for step in legal}))
            draft = take_step(draft, rng.choice([step for step in legal if step.do == kind]))
        yield view, draft
        position = play(position, Move(view.seat, "turn", draft.steps), seed)
