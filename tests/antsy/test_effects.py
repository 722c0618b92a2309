"""What the history says beyond the steps."""

from dataclasses import replace

import pytest

from games.antsy.rules.moves import Move, play
from games.antsy.rules.steps import DigOut, Discard, Invade, Lay, MoveBug, Raid, Repair, Repel
from games.antsy.rules.table import Invasion
from games.antsy.rules.tiles import Tile
from games.antsy.serializers.effects import effects_json
from games.models import Turn
from tests.antsy.support.matches import played
from tests.antsy.support.positions import SEED, freeing, position, tiles
from tests.antsy.support.scenes import LAST_CHAMBER, RAIDED, RAIDING, nearly_done, neighbours
from tests.support.client import start_past_setup


def between(before, move, after):
    return effects_json(before.view(move.seat), move, after.view(None), is_first=False)


def told(start, *steps, kind="turn"):
    """Each effect's values, in order."""
    if steps and isinstance(steps[0], str):
        start, steps = freeing(start, steps[0]), (MoveBug(steps[0]), *steps[1:])
    move = Move(start.table.to_move, kind, steps)
    return [tuple(each.values()) for each in between(start, move, play(start, move, SEED))]


@pytest.mark.parametrize(
    ("mine", "theirs", "outcome"),
    [
        ("A", "E", ("invasion_began", 1, 0, 1)),
        ("E", "A", ("invasion_began", 1, 1, 0)),
        ("A", "A", ("invasion_fizzled", 1, "both_armed")),
        ("A!", "E", ("invasion_fizzled", 1, "neither_armed")),
    ],
)
def test_an_invasion_begins_backfires_or_fizzles(mine, theirs, outcome):
    assert told(neighbours(mine, theirs), "sabotage", Invade(1)) == [outcome, ("drew", 3)]


def test_an_invasion_of_a_colony_with_no_chamber_ends_as_it_begins():
    assert told(neighbours("x", "A"), "sabotage", Invade(1))[:2] == [
        ("invasion_began", 1, 1, 0),
        ("invasion_ended", 1, 0, "no_chambers", 1),
    ]


def test_each_other_way_in_which_an_invasion_ends():
    raided = neighbours("E", "A", "collapse army_barracks", invasions=RAIDED)
    barracks = Lay(Tile.ARMY_BARRACKS, (0, -3), "S")
    assert told(raided, "repair", Repel(1))[0] == ("invasion_ended", 1, 0, "repelled", 1)
    assert told(raided, "dig", barracks)[0] == ("invasion_ended", 1, 0, "victim_armed", 1)
    assert told(neighbours("A", "E", invasions=RAIDING), "rebuild", DigOut((1, -2)))[:2] == [
        ("cleared", 1, ["army_barracks"]),
        ("invasion_ended", 0, 1, "raider_unarmed", 1),
    ]
    assert told(raided, kind="resign") == [
        ("left", 4),
        ("invasion_ended", 1, 0, "player_left"),
        ("ended", "resign"),
    ]


def test_a_raid_and_a_repair_say_what_left_the_board():
    raiding = neighbours("A", "E", invasions=RAIDING)
    assert told(raiding, Raid((2, -1))) == [("cleared", 0, ["egg_chamber"]), ("drew", 1)]
    cure = Repair(Tile.FOUR_WAY, (0, -2), "NESW")
    alone, beside_a_junction = (position(f"┼!\n^0\n#\nv1\n{t}", "four_way") for t in "│├")
    assert told(alone, "repair", cure)[0] == ("cleared", 1, ["four_way", "infection"])
    passed_on = replace(cure, infect=(0, 2))
    assert told(beside_a_junction, "repair", passed_on)[0] == ("cleared", 1, ["four_way"])


def test_the_deck_runs_out_and_the_die_is_rolled():
    start = position(hand="curve curve", deck="straight", discards=tiles("poison " * 4))
    *draws, (kind, _, opening) = told(start, "forage", Discard(Tile.CURVE))
    assert (draws, kind, opening) == ([("reshuffled", 5), ("drew", 2)], "die_rolled", False)


def test_finishing_a_last_pass_and_the_round_limit():
    assert told(nearly_done(), "dig", LAST_CHAMBER)[-1] == ("finished", 1)
    last_round = position(finished=(1,))
    assert told(last_round, kind="timeout") == [("passed",), ("ended", "colony")]
    assert told(position(round=100, to_move=1), "dig")[-1] == ("ended", "round_limit")
    assert told(position(round=0), kind="timeout") == [("ended", "timeout")]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_history_alone_keeps_track_of_the_deck_the_marker_and_the_invasions(players):
    positions, history = played(players, players + 1, 0.0)
    deck, forbidden, invasions = len(positions[0].deck), positions[0].table.rondel.forbidden, set()
    for before, move, after in zip(positions, history, positions[1:], strict=False):
        for step in move.steps:
            forbidden = getattr(step, "segment", forbidden)
            deck += 3 * getattr(step, "mulligan", 0)
        for effect in between(before, move, after):
            deck += {"drew": -1, "reshuffled": 1}.get(effect["type"], 0) * effect.get("count", 0)
            forbidden = effect.get("forbidden", forbidden)
            if "raider" in effect:
                invasions ^= {Invasion(effect["raider"], effect["victim"])}
        table = after.table
        assert (deck, forbidden) == (len(after.deck), table.rondel.forbidden)
        assert invasions == set(table.invasions)


def test_a_match_stored_without_effects_tells_the_same_and_no_record_has_any(al, bo, stranger):
    match, (first, second) = start_past_setup(al, bo)
    first.idle(match)
    second.resign(match)
    stored = stranger.history(match)
    opening = stranger.get(f"/matches/{match['id']}/states/0")["state"]["rondel"]["forbidden"]
    assert stored[0]["effects"] == [{"type": "die_rolled", "forbidden": opening, "opening": True}]
    assert [effect["type"] for effect in stored[-1]["effects"]] == ["left", "ended"]
    record = stranger.get(f"/matches/{match['id']}/record")
    assert not any("effects" in entry for entry in record["history"])
    Turn.objects.update(effects=None)
    assert stranger.history(match) == stored
    assert stranger.get(f"/matches/{match['id']}/turns?after=2")["results"] == stored[3:]
    Turn.objects.filter(number=2).update(steps=[{"do": "raid", "x": 9, "y": 9}])
    assert ["effects" in entry for entry in stranger.history(match)] == [True, True, False, False]
