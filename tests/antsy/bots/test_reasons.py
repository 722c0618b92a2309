import pytest

from games.antsy.bots.reasons import reasons, reasons_for_preferring
from games.antsy.lessons.course import LESSONS
from games.antsy.rules.steps import DigOut, Discard, Forbid, Lay, MoveBug, Salvage, Settle
from games.antsy.rules.tiles import Tile
from tests.antsy.support.lessons import solution
from tests.antsy.support.positions import freeing, position
from tests.antsy.support.random_play import random_turns


def why(start, segment, *steps):
    return reasons(freeing(start, segment).view(0), (MoveBug(segment), *steps))


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("branch", "Branches, because your chambers need 6 more open ends."),
        ("chambers", "Adds the queen's chamber: chamber 3 of 7."),
        ("discard", "Discards the egg chamber, which your colony has, to draw afresh."),
        ("poison", "Slows your opponent, whose poisoned food storage no longer counts."),
        ("collapse", "Slows your opponent, who cannot finish before repairing the curve."),
        ("cure-poison", "Cures the poison, since a harmed colony cannot finish."),
        ("cure-infection", "Cures your infection and passes it on to an opponent."),
        ("invade", "Invades your opponent, who has no barracks, so you can raid."),
        ("raid", "Raids your opponent, who must build the food storage again."),
        ("repel", "Repels the invasion, so your chambers are safe from its raids."),
        ("finish", "Finishes your colony: seven chambers and no open end."),
        ("finish", "Closes an open end that no chamber needs."),
    ],
)
def test_the_reasons_for_the_lessons(name, sentence):
    lesson = LESSONS[name]
    assert sentence in reasons(lesson.view, (*lesson.given, *solution(lesson)))


def test_two_junctions_are_explained_once():
    lays = Lay(Tile.THREE_WAY, (0, -2), "NES"), Lay(Tile.FOUR_WAY, (0, -3), "NESW")
    said = why(position(hand="three_way four_way"), "dig", *lays)
    assert sum("Branches" in sentence for sentence in said) == 1


def test_a_segment_is_said_to_be_denied_only_to_someone_who_could_use_it():
    denial = "Keeps Repair from your opponent, who has a tile to repair."
    harmed = position("# ^0 #\n# # #\n# v1 #\n. │! .")
    assert why(harmed, "repair") == why(harmed, "decree", Forbid("repair")) == [denial]
    assert why(position(), "decree", Forbid("repair")) == ["Forbids Repair."]
    assert why(position(), "repair") == ["Moves a bug and keeps your tiles for a later turn."]


def test_the_leader_is_whoever_has_the_most_chambers():
    behind = position("# ^0 #\n# # #\n# v1 #\nF ┴ .")
    assert why(behind, "dig") == ["Keeps Dig, the fastest way to build, from the leader."]


def test_salvaging_discarding_and_digging_out():
    start = position("E\n^0", "curve dead_end", discards=(Tile.WORKER_DORMS, Tile.EGG_CHAMBER))
    assert "missing" in why(start, "salvage", Salvage(Tile.WORKER_DORMS, Tile.CURVE))[0]
    assert "missing" not in why(start, "salvage", Salvage(Tile.EGG_CHAMBER, Tile.CURVE))[0]
    assert why(start, "rebuild", DigOut((0, -2)), Discard(Tile.DEAD_END))[:2] == [
        "Digs out the egg chamber to reopen your closed colony.",
        "Discards the dead end, because you need every open end.",
    ]


@pytest.mark.parametrize(("hand", "is_blamed"), [("curve", True), ("four_way", False)])
def test_a_new_hand_is_put_down_to_junctions_only_when_there_is_none(hand, is_blamed):
    [said] = reasons(position(hand=hand, round=0).view(0), [Settle("east", mulligan=True)])
    assert ("no junction" in said) == is_blamed


@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_legal_turn_has_reasons_and_counts_its_chambers_truly(players):
    for view, draft in random_turns(players, 200, "reasons"):
        said = reasons(view, draft.steps)
        assert said
        assert all(sentence.endswith(".") and "%" not in sentence for sentence in said)
        built = len(draft.board.chambers(view.seat))
        has_grown = built > len(view.table.board.chambers(view.seat))
        assert has_grown == any(f"{built} of 7" in sentence for sentence in said)


def test_a_better_turn_is_explained_by_what_sets_it_apart():
    view = freeing(position(hand="three_way egg_chamber curve"), "dig").view(0)
    branch = MoveBug("dig"), Lay(Tile.THREE_WAY, (0, -2), "ESW")
    egg, curve = Lay(Tile.EGG_CHAMBER, (1, -2), "W"), Lay(Tile.CURVE, (1, -2), "NW")
    (said,) = reasons_for_preferring(view, [*branch, egg], branch)
    assert "egg chamber" in said
    assert reasons_for_preferring(view, branch, [*branch, curve]) == [
        "Keeps the curve for a later turn."
    ]
