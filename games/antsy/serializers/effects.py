"""What an entry of the history set off, beyond its own steps. Anyone may see all of it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from games.antsy.rules.moves import Move
from games.antsy.rules.steps import (
    DigOut,
    Discard,
    Harm,
    Invade,
    Lay,
    MoveBug,
    Raid,
    Repair,
    Repel,
    Settle,
    Step,
)
from games.antsy.rules.table import Draft, Invasion, Tabletop, View
from games.antsy.rules.tiles import Tile
from games.antsy.rules.turn import take_step
from games.antsy.serializers.state import SegmentName, TileName
from games.core.shapes import doc, like, words

_FIZZLES = ("both_armed", "neither_armed")
_LAPSES = ("repelled", "victim_armed", "raider_unarmed", "no_chambers", "player_left")
_Cause = Annotated[int, doc("The index of the step that caused it.")]


class DieEffect(TypedDict):
    type: Literal["die_rolled"]
    forbidden: SegmentName
    opening: Annotated[bool, doc("The deal's roll, which came before the first entry.")]


class DrawEffect(TypedDict):
    type: Literal["drew"]
    count: int


class ReshuffleEffect(TypedDict):
    type: Literal["reshuffled"]
    count: Annotated[int, doc("The discards that became the new deck.")]


class ClearingEffect(TypedDict):
    type: Literal["cleared"]
    step: _Cause
    tiles: Annotated[list[TileName], doc("To the discards: the cell's tile, then any hazard.")]


class InvasionEffect(TypedDict):
    type: Literal["invasion_began"]
    step: _Cause
    raider: int
    victim: int


class FizzleEffect(TypedDict):
    type: Literal["invasion_fizzled"]
    step: _Cause
    reason: Annotated[str, words("FizzleReason", _FIZZLES)]


class InvasionEndEffect(TypedDict):
    type: Literal["invasion_ended"]
    step: NotRequired[_Cause]
    raider: int
    victim: int
    reason: Annotated[str, words("InvasionEndReason", _LAPSES)]


class FinishEffect(TypedDict):
    type: Literal["finished"]
    place: int


class PassEffect(TypedDict):
    type: Literal["passed"]


class LeavingEffect(TypedDict):
    type: Literal["left"]
    count: Annotated[int, doc("The tiles of their hand and colony, which were discarded.")]


class EndEffect(TypedDict):
    type: Literal["ended"]
    ended_by: Annotated[str, like("Ending")]


Effect = (
    DieEffect
    | DrawEffect
    | ReshuffleEffect
    | ClearingEffect
    | InvasionEffect
    | FizzleEffect
    | InvasionEndEffect
    | FinishEffect
    | PassEffect
    | LeavingEffect
    | EndEffect
)


def effects_json(before: View, move: Move, after: View, *, is_first: bool) -> list[Effect]:
    """In order. `before` is the mover's view and `after` a spectator's, so no draw can be named."""
    effects: list[Effect] = []
    if is_first:
        effects.append(_roll(before.table, opening=True))
    if move.kind == "turn":
        effects += _of_steps(before, move.steps)
        effects += _of_turn_ending(before, move, after)
    elif move.seat in after.table.left:
        effects += _of_leaving(before, move.seat, after)
    elif not after.table.aborted:
        effects.append(PassEffect(type="passed"))
    if after.table.ending:
        effects.append(EndEffect(type="ended", ended_by=after.table.ending.value))
    return effects


def _roll(table: Tabletop, *, opening: bool) -> DieEffect:
    return DieEffect(type="die_rolled", forbidden=table.rondel.forbidden, opening=opening)


def _of_steps(view: View, steps: Sequence[Step]) -> Iterator[Effect]:
    if not (view.table.invasions or any(isinstance(s, Invade | Repair | DigOut) for s in steps)):
        return  # as in most turns, which are then not taken a second time
    draft = Draft.begin(view)
    for index, step in enumerate(steps):
        table, draft = draft.table, take_step(draft, step)
        standing = table.invasions
        if isinstance(step, Repair | Raid | DigOut):
            moves_on = isinstance(step, Repair) and step.infect is not None
            stack = table.board.tiles[step.cell].stack[: 1 if moves_on else None]
            yield ClearingEffect(type="cleared", step=index, tiles=[tile.value for tile in stack])
        elif isinstance(step, Invade):
            armed = [seat for seat in (draft.seat, step.seat) if _is_armed(table, seat)]
            if len(armed) == 1:
                raider, victim = armed[0], draft.seat if armed[0] == step.seat else step.seat
                standing += (Invasion(raider, victim),)
                yield InvasionEffect(
                    type="invasion_began", step=index, raider=raider, victim=victim
                )
            else:
                reason = "both_armed" if armed else "neither_armed"
                yield FizzleEffect(type="invasion_fizzled", step=index, reason=reason)
        for invasion in standing:
            if invasion not in draft.table.invasions:
                reason = "repelled" if isinstance(step, Repel) else _lapse(draft.table, invasion)
                yield {**_invasion_end(invasion, reason), "step": index}


def _of_turn_ending(before: View, move: Move, after: View) -> Iterator[Effect]:
    first, table = move.steps[0], after.table
    spent = sum(isinstance(s, Lay | Harm | Repair | Invade | Repel | Discard) for s in move.steps)
    held = after.hand_sizes[move.seat]
    gained = held - before.hand_sizes[move.seat] + spent
    if refilled := after.deck_size + gained - before.deck_size:
        yield ReshuffleEffect(type="reshuffled", count=refilled)
    if drawn := held if isinstance(first, Settle) and first.mulligan else gained:
        yield DrawEffect(type="drew", count=drawn)
    if isinstance(first, MoveBug) and table.ruleset.segment(first.to).rolls_die:
        yield _roll(table, opening=False)
    if move.seat in table.finished:
        yield FinishEffect(type="finished", place=len(table.finished))


def _of_leaving(before: View, seat: int, after: View) -> Iterator[Effect]:
    ended = [invasion for invasion in before.table.invasions if seat in invasion]
    discarded = len(after.table.discards) - len(before.table.discards)
    yield LeavingEffect(type="left", count=discarded - len(ended))
    yield from (_invasion_end(invasion, "player_left") for invasion in ended)


def _invasion_end(invasion: Invasion, reason: str) -> InvasionEndEffect:
    raider, victim = invasion
    return InvasionEndEffect(type="invasion_ended", raider=raider, victim=victim, reason=reason)


def _lapse(table: Tabletop, invasion: Invasion) -> str:
    if _is_armed(table, invasion.victim):
        return "victim_armed"
    return "no_chambers" if _is_armed(table, invasion.raider) else "raider_unarmed"


def _is_armed(table: Tabletop, seat: int) -> bool:
    return Tile.ARMY_BARRACKS in table.board.chambers(seat)
