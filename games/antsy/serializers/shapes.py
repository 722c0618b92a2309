"""Antsy's part of the API's schema."""

from typing import Annotated, NotRequired, TypedDict, get_args

from games.antsy.rules.obstacles import AIMED
from games.antsy.rules.position import Stakes
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.table import Ending
from games.antsy.serializers.effects import Effect
from games.antsy.serializers.examples import EXAMPLES
from games.antsy.serializers.puzzles import ExportedPuzzleJson
from games.antsy.serializers.review import ReviewJson
from games.antsy.serializers.state import SegmentName, StateJson, TileName
from games.antsy.serializers.steps import STEPS
from games.core.shapes import Shapes, doc, enum, words
from games.serializers.records import RecordEntryJson

FIRST_PLAYERS = ("random", "rulebook")
# The rules spell these out where they refuse a step. A test holds the two together.
RULES = (
    *("action_not_offered", "action_used_up", "already_covered", "already_finished"),
    *("already_forbidden", "already_invaded", "already_left", "already_settled"),
    *("cell_not_claimed", "cell_occupied", "cell_on_mat", "colony_closed", "duplicate_chamber"),
    *("empty_turn", "hill_not_free", "infection_must_move", "move_bug_first", "not_a_hazard"),
    *("not_a_raider", "not_a_victim", "not_an_opponent", "not_an_opponents_tile", "not_covered"),
    *("not_layable", "not_your_tile", "nothing_to_infect", "one_opening", "opponent_finished"),
    *("pathway_into_claim", "pathway_into_mat", "pathway_into_wall", "raid_is_whole_turn"),
    *("same_kind", "segment_forbidden", "segment_occupied", "settle_only", "tile_covered"),
    *("tile_not_in_discards", "tile_not_in_hand", "too_far", "unmet_pathway", "would_disconnect"),
    *("wrong_cure", "wrong_raid_target", "wrong_shape", "wrong_target", "no_such_segment"),
)


class AntsyRecordDealJson(TypedDict):
    hands: Annotated[list[list[TileName]], doc("By seat.")]
    forbidden: SegmentName


class AntsyRecordDrawsJson(TypedDict):
    hand: Annotated[list[TileName], doc("That seat's.")]
    forbidden: SegmentName


class AntsyRecordEntryJson(RecordEntryJson):
    after: NotRequired[Annotated[AntsyRecordDrawsJson, doc("Once the match is over.")]]


SHAPES = Shapes(
    state=StateJson,
    steps=STEPS,
    effects=get_args(Effect),
    endings=Ending,
    rules=RULES,
    record={
        "stakes": Annotated[
            str | None, words("Stakes", Stakes, "Decides what leaving in setup means.")
        ],
        "deal": Annotated[AntsyRecordDealJson | None, doc("Null until the match is over.")],
        "history": list[AntsyRecordEntryJson],
    },
    result={"hands": Annotated[list[list[TileName]] | None, doc("By seat, at the end.")]},
    review=ReviewJson,
    export={"puzzles": list[ExportedPuzzleJson]},
    enums=[enum("FirstPlayer", FIRST_PLAYERS), enum("Aimed", AIMED), enum("Mat", RULESETS)],
    examples=EXAMPLES,
)
