"""Why a turn is worth playing, in plain words, from what each step changes."""

from collections import Counter
from collections.abc import Sequence

from games.antsy.bots.reasons_building import building_reason, shortfall
from games.antsy.bots.reasons_rivals import blocking_reason, hostile_reason
from games.antsy.rules.steps import (
    DigOut,
    Discard,
    Forbid,
    Harm,
    Invade,
    Lay,
    MoveBug,
    Raid,
    Repair,
    Repel,
    Salvage,
    Settle,
    Step,
)
from games.antsy.rules.table import Draft, View
from games.antsy.rules.tiles import CHAMBERS, FAMILIES, Tile
from games.antsy.rules.turn import take_step, take_steps
from games.core.translation import gettext


def reasons(view: View, steps: Sequence[Step]) -> list[str]:
    """At least one sentence for any legal turn, addressed to the player who takes it."""
    drafts = [Draft.begin(view)]
    for step in steps:
        drafts.append(take_step(drafts[-1], step))
    end = drafts[-1]
    is_complete = end.board.is_complete(end.seat)

    # Keyed, so that three junctions or three discards of a kind are explained once.
    said: dict[object, str] = {}
    for step, before, after in zip(steps, drafts, drafts[1:], strict=False):
        if sentence := _reason(step, before, after):
            branches = after.board.open_ends(end.seat) > before.board.open_ends(end.seat)
            said.setdefault("branch" if isinstance(step, Lay) and branches else sentence, sentence)
    if is_complete:
        return [gettext("Finishes your colony: seven chambers and no open end."), *said.values()]
    blocks = [blocking_reason(step, end) for step in steps if isinstance(step, MoveBug | Forbid)]
    found = [*said.values(), *filter(None, blocks)]
    return found or [gettext("Moves a bug and keeps your tiles for a later turn.")]


def reasons_for_preferring(view: View, better: Sequence[Step], played: Sequence[Step]) -> list[str]:
    """The reasons for `better` that do not also hold for `played`."""
    shared = reasons(view, played)
    found = [sentence for sentence in reasons(view, better) if sentence not in shared]
    kept = Counter(take_steps(Draft.begin(view), better).hand)
    kept.subtract(take_steps(Draft.begin(view), played).hand)
    if not found and (tile := next(kept.elements(), None)):
        return [gettext("Keeps the %(tile)s for a later turn.") % {"tile": tile.label}]
    if not found and better[0] != played[0]:
        return [gettext("Does as much, and leaves the next player a worse choice of segments.")]
    return found or [gettext("Makes the same kind of turn, but leaves a better position.")]


def _reason(step: Step, before: Draft, after: Draft) -> str | None:
    match step:
        case Settle():
            return _settling(step, before)
        case Lay() | Repair() | DigOut():
            return building_reason(step, before, after)
        case Harm() | Invade() | Raid() | Repel():
            return hostile_reason(step, before, after)
        case Discard():
            return _discarding(step, before)
        case Salvage():
            return _salvaging(step, before)
    return None


def _settling(step: Settle, draft: Draft) -> str:
    can_branch = FAMILIES[Tile.INFECTION].intersection(draft.hand)
    if step.mulligan and not can_branch:
        return gettext("Takes a new hand, because this one has no junction to branch with.")
    if step.mulligan:
        return gettext("Settles a hill and tries for a better hand.")
    if can_branch:
        return gettext("Keeps your hand, because it has a junction to branch with.")
    return gettext("Settles a hill and keeps your hand.")


def _discarding(step: Discard, draft: Draft) -> str:
    tile, built, needed = step.tile, draft.board.chambers(draft.seat), shortfall(draft)
    if tile in built:
        sentence = gettext("Discards the %(tile)s, which your colony has, to draw afresh.")
    elif tile in CHAMBERS and draft.hand.count(tile) > 1:
        sentence = gettext("Discards a spare %(tile)s to draw afresh.")
    elif tile in CHAMBERS and needed > 0 and draft.board.open_ends(draft.seat) <= 1:
        sentence = gettext("Discards the %(tile)s, because you have no open end to spare for it.")
    elif tile is Tile.DEAD_END and needed >= 0:
        sentence = gettext("Discards the %(tile)s, because you need every open end.")
    elif tile in FAMILIES[Tile.INFECTION] and needed <= 0:
        sentence = gettext("Discards the %(tile)s, because you have open ends enough.")
    elif tile in FAMILIES[Tile.COLLAPSE]:
        sentence = gettext("Discards the %(tile)s, which adds no open end, to draw afresh.")
    elif tile is Tile.INVASION and Tile.ARMY_BARRACKS not in built:
        sentence = gettext("Discards the %(tile)s, which you cannot win without barracks.")
    else:
        sentence = gettext("Discards the %(tile)s to draw afresh.")
    return sentence % {"tile": tile.label}


def _salvaging(step: Salvage, draft: Draft) -> str:
    board, seat, values = draft.board, draft.seat, {"tile": step.tile.label}
    built = board.chambers(seat)
    needed = shortfall(draft)
    hazards = [laid.hazard for laid in board.colony(seat).values() if laid.hazard]
    is_invaded = any(invasion.victim == seat for invasion in draft.table.invasions)
    if step.tile in CHAMBERS and step.tile not in built:
        sentence = gettext("Salvages the %(tile)s, which your colony is missing.")
    elif any(step.tile in FAMILIES[hazard] for hazard in hazards):
        sentence = gettext("Salvages the %(tile)s, a cure for your harmed tile.")
    elif step.tile is Tile.COLLAPSE and is_invaded:
        sentence = gettext("Salvages the %(tile)s, which can repel the invasion.")
    elif step.tile in FAMILIES[Tile.INFECTION] and needed > 0:
        sentence = gettext("Salvages the %(tile)s, because you need more open ends.")
    elif step.tile is Tile.DEAD_END and needed < 0:
        sentence = gettext("Salvages the %(tile)s, because you have an open end too many.")
    elif step.tile in FAMILIES or step.tile is Tile.INVASION:
        sentence = gettext("Salvages the %(tile)s, a tile to attack with.")
    else:
        sentence = gettext("Salvages the %(tile)s for a later turn.")
    return sentence % values
