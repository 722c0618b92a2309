"""Antsy as JSON. Everything here is built from a view, which holds no secret."""

from typing import Annotated, TypedDict

from games.antsy.rules.board import HILL_NAMES, SIDES, in_order
from games.antsy.rules.cautions import CAUTIONS, cautions
from games.antsy.rules.ruleset import Allowance, Rondel, Ruleset
from games.antsy.rules.steps import SEGMENT_NAMES, STEP_TYPES, step_to_json
from games.antsy.rules.table import Draft, Invasion, View
from games.antsy.rules.tiles import CHAMBERS, FAMILIES, Tile
from games.antsy.rules.turn import legal_steps
from games.core.game_type import Json
from games.core.shapes import StepJson, doc, keyed, like, shape, words
from games.serializers.encoding import from_row

TileName = Annotated[str, words("Tile", Tile)]
SegmentName = Annotated[str, words("Segment", SEGMENT_NAMES)]
HillName = Annotated[str, words("HillName", HILL_NAMES)]
Sides = Annotated[str, doc(pattern="^N?E?S?W?$")]


class _Cell(TypedDict):
    x: int
    y: int


class HillJson(_Cell):
    name: HillName
    opens: Annotated[str, words("Side", SIDES)]
    seat: int | None


class LaidTileJson(_Cell):
    seat: int
    tile: TileName
    openings: Annotated[Sides, doc("The sides with a pathway.")]
    face_down: bool
    hazard: Annotated[str | None, words("Hazard", FAMILIES)]


class ClaimJson(_Cell):
    seat: int
    sides: Annotated[Sides, doc("The sides of this empty cell at which pathways wait.")]


class ColonyJson(TypedDict):
    seat: int
    chambers: Annotated[list[TileName], doc("The kinds that count.")]
    open_ends: int
    covered: int


class StateJson(TypedDict):
    to_move: int | None
    round: Annotated[int, doc("0 during setup.")]
    finished: list[int]
    left: list[int]
    rondel: Annotated[Json, like(keyed("Rondel", Rondel._fields, SegmentName))]
    hills: list[HillJson]
    board: list[LaidTileJson]
    claims: list[ClaimJson]
    colonies: list[ColonyJson]
    invasions: list[Annotated[Json, like(shape("Invasion", Invasion))]]
    hand: list[TileName] | None
    hand_sizes: list[int]
    deck_size: int
    discards: list[TileName]


class AllowanceJson(TypedDict):
    do: list[Annotated[str, words("StepKind", STEP_TYPES)]]
    times: int


class CautionJson(TypedDict):
    code: Annotated[str, words("CautionCode", [caution.code for caution in CAUTIONS])]
    detail: str


class PreviewJson(TypedDict):
    state: StateJson
    legal_steps: list[StepJson]
    actions_left: list[AllowanceJson]
    warnings: Annotated[list[CautionJson], doc("Reasons not to end the turn as it stands.")]


class RondelSegmentJson(TypedDict):
    name: SegmentName
    colour: str
    actions: list[AllowanceJson]
    rolls_die: bool


class RulesetJson(TypedDict):
    name: str
    round_limit: int
    chambers: list[TileName]
    segments: Annotated[list[RondelSegmentJson], doc("Clockwise.")]


def state_json(view: View) -> StateJson:
    table, board = view.table, view.table.board
    return {
        "to_move": table.to_move,
        "round": table.round,
        "finished": list(table.finished),
        "left": list(table.left),
        "rondel": table.rondel._asdict(),
        "hills": [
            {"name": name, "x": x, "y": y, "opens": opens, "seat": seat}
            for name, (x, y), opens, seat in board.hills
        ],
        "board": [
            {
                "x": x,
                "y": y,
                "seat": seat,
                "tile": tile,
                "openings": openings,
                "face_down": face_down,
                "hazard": hazard,
            }
            for (x, y), (seat, tile, openings, face_down, hazard) in sorted(board.tiles.items())
        ],
        "claims": [
            {"x": x, "y": y, "seat": claim.seat, "sides": in_order(claim.sides)}
            for (x, y), claim in sorted(board.claims.items())
        ],
        "colonies": [
            {
                "seat": seat,
                "chambers": sorted(board.chambers(seat), key=CHAMBERS.index),
                "open_ends": board.open_ends(seat),
                "covered": board.covered(seat),
            }
            for seat in range(table.players)
        ],
        "invasions": [invasion._asdict() for invasion in table.invasions],
        "hand": None if view.hand is None else list(view.hand),
        "hand_sizes": list(view.hand_sizes),
        "deck_size": view.deck_size,
        "discards": list(table.discards),
    }


def legal_steps_json(draft: Draft) -> list[StepJson]:
    return [step_to_json(step) for step in legal_steps(draft)]


def preview_json(view: View, draft: Draft) -> PreviewJson:
    return {
        "state": state_json(draft.seen_from(view)),
        "legal_steps": legal_steps_json(draft),
        "actions_left": _actions_json(draft.actions_left),
        "warnings": [from_row(CautionJson, caution) for caution in cautions(draft)],
    }


def ruleset_json(ruleset: Ruleset) -> RulesetJson:
    segments = [
        from_row(RondelSegmentJson, segment, actions=_actions_json(segment.actions))
        for segment in ruleset.segments
    ]
    return from_row(RulesetJson, ruleset, chambers=list(CHAMBERS), segments=segments)


def _actions_json(actions: tuple[Allowance, ...]) -> list[AllowanceJson]:
    return [{"do": list(action.do), "times": action.times} for action in actions]
