"""Legal turns that a player will probably regret."""

from typing import NamedTuple

from games.antsy.rules.steps import Invade, Lay, Repair
from games.antsy.rules.table import Draft, Invasion
from games.antsy.rules.tiles import CHAMBERS
from games.core.translation import gettext, gettext_noop


class Caution(NamedTuple):
    code: str
    detail: str


CLOSES_EARLY = Caution(
    "closes_colony",
    gettext_noop(
        "This closes your colony before it has all seven chambers. "
        "You would have to dig a tile out to go on building."
    ),
)
IDLE = Caution("idle_turn", gettext_noop("You have moved a bug but used none of its actions."))
BACKFIRES = Caution(
    "invasion_backfires",
    gettext_noop("They have army barracks and you do not, so this invasion lets them raid you."),
)
FIZZLES = Caution(
    "invasion_fizzles", gettext_noop("This invasion has no effect: its tile is just discarded.")
)
CAUTIONS = (CLOSES_EARLY, IDLE, BACKFIRES, FIZZLES)


def cautions(draft: Draft) -> list[Caution]:
    """What to say before the turn is ended as it stands."""
    board, seat, invasions = draft.board, draft.seat, draft.table.invasions
    found = []
    built = any(isinstance(step, Lay | Repair) for step in draft.steps)
    if built and not board.open_ends(seat) and len(board.chambers(seat)) < len(CHAMBERS):
        found.append(CLOSES_EARLY)
    if draft.segment and len(draft.steps) == 1:
        found.append(IDLE)
    for step in draft.steps:
        if isinstance(step, Invade) and Invasion(seat, step.seat) not in invasions:
            found.append(BACKFIRES if Invasion(step.seat, seat) in invasions else FIZZLES)
    return [caution._replace(detail=gettext(caution.detail)) for caution in found]
