"""Changed records. Most are sealed again, as a forger would, so that only the replay can tell."""

import pytest

from games.core.chance import seed_hash
from games.records.fields import BadRecord
from games.records.format import sealed
from tests.records.golden import ANTSY, RACE, load
from tests.support.records import verify


def fault(record):
    with pytest.raises(BadRecord) as caught:
        verify(record)
    return str(caught.value)


def changed(path, where, value):
    record = holder = load(path)
    *way, last = (int(key) if key.lstrip("-").isdigit() else key for key in where.split("."))
    for key in way:
        holder = holder[key]
    holder[last] = value(holder[last]) if callable(value) else value
    return record


def reverse(items):
    return items[::-1]


@pytest.mark.parametrize("path", [ANTSY, RACE])
def test_a_golden_record_verifies_with_nothing_taken_on_trust(path):
    record = load(path)
    assert verify(record, record["seed_hash"]) == (True, [])
    assert sealed(record) == record


@pytest.mark.parametrize(
    ("path", "where", "value", "said"),
    [
        (ANTSY, "seed", "0" * 64, "does not match the hash"),
        (ANTSY, "deal.hands", reverse, "The deal, before turn 0: 'hands'"),
        (ANTSY, "players", reverse, "do not sit in the order"),
        (ANTSY, "stakes", "tournament", "'stakes'"),
        (ANTSY, "ruleset", "antsy-99", "'ruleset'"),
        (ANTSY, "ruleset", "antsy-2", "another mat"),
        (ANTSY, "history.6.after.hand", ["poison"] * 3, "Turn 6: 'hand'"),
        (ANTSY, "history.6.after.forbidden", "nothing", "Turn 6: 'forbidden'"),
        (ANTSY, "history.6.seat", lambda seat: 1 - seat, "Turn 6: It names seat 1"),
        (ANTSY, "history.6.steps", lambda steps: steps[:1] * 2, "Turn 6: Step 1 breaks"),
        (ANTSY, "history.6.steps", [{"do": "fly"}], "Turn 6: 'do'"),
        (ANTSY, "history", lambda turns: turns[:6] + turns[7:], "Turn 6: It is missing"),
        (ANTSY, "history", lambda turns: turns[:6], "Turn 6: It is missing"),
        (ANTSY, "result.places", reverse, "'places'"),
        (ANTSY, "result.hands", [[], []], "'hands'"),
        (ANTSY, "result.ended_by", "time_limit", "'ended_by'"),
        (ANTSY, "status", "aborted", "'status'"),
        (ANTSY, "status", "active", "has a result"),
        (RACE, "deal.anthill", reverse, "'anthill'"),
        (RACE, "players", reverse, "do not sit in the order"),
        (RACE, "history.2.ant.value", lambda value: value + 7, "Turn 2: 'value'"),
        (RACE, "history.2.targets", [0, 0], "Turn 2: 'targets'"),
        (RACE, "history.2.winner", lambda seat: 1 - seat, "Turn 2: 'winner'"),
        (RACE, "history.2.grabs.0.reaction_ms", 5000, "Turn 2: 'winner'"),
        (RACE, "history.2.grabs.0.reaction_ms", -1, "before the reveal"),
        (RACE, "history.2.grabs.1.right", False, "Turn 2: 'right'"),
        (RACE, "history.2.grabs", lambda grabs: grabs * 2, "grabs twice"),
        (RACE, "history.2.margin_ms", 1, "Turn 2: 'margin_ms'"),
        (RACE, "history.2.returned", True, "Turn 2: 'returned'"),
        (RACE, "result.places", [1, 1], "'places'"),
        (RACE, "result.won", reverse, "'won'"),
    ],
)
def test_the_replay_finds_a_forgery(path, where, value, said):
    assert said in fault(sealed(changed(path, where, value)))


def test_another_seed_with_its_own_hash_gives_another_deal():
    record = load(ANTSY) | {"seed": "0" * 64, "seed_hash": seed_hash("0" * 64)}
    assert fault(sealed(record)).startswith("The deal")


def test_a_legal_step_swapped_for_another_is_blamed_on_its_own_turn():
    record = load(ANTSY)
    mine, theirs = (entry["steps"][0]["hill"] for entry in record["history"][:2])
    record["history"][1]["steps"][0]["hill"] = min({"north", "east", "west"} - {mine, theirs})
    assert fault(record) == "Turn 1: It does not match its checksum, so it has been changed."


@pytest.mark.parametrize("path", [ANTSY, RACE])
def test_a_history_can_be_neither_shortened_nor_lengthened(path):
    record = load(path)
    history, turns = record["history"], record["turns"]
    shorter = record | {"history": history[:5], "turns": 5}
    assert "Turn 5 may have been cut off" in fault(sealed(shorter))
    longer = record | {"history": [*history, history[-1] | {"turn": turns}], "turns": turns + 1}
    assert fault(sealed(longer)) == f"Turn {turns}: The match was over already."


def test_a_changed_name_is_noticed():
    assert "such as a name" in fault(changed(RACE, "players.0.username", "mallory"))


def paths_in(value, way=""):
    keys = value if isinstance(value, dict) else range(len(value))[:1]
    for key in keys:
        yield f"{way}{key}"
        if isinstance(value[key], dict | list):
            yield from paths_in(value[key], f"{way}{key}.")


@pytest.mark.parametrize("path", [ANTSY, RACE])
def test_no_value_anywhere_passes_or_crashes(path):
    original = load(path)
    for where in paths_in(original):
        for value in (None, -1, 10**30, "\ud800\x1b", [[]], {}):
            if (record := changed(path, where, value)) != original:
                assert fault(record).isascii(), where
