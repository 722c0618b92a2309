import pytest

from games.actions.turn_based import bots
from games.antsy.actions import thinking
from games.models import Match
from games.outbound.thinking import ThinkingFailed


def past_setup(al, level):
    """With the bot to move."""
    match = al.create(bots=[level])
    while match["turn"] < 2 or match["legal_steps"]:
        if match["legal_steps"]:
            al.idle(match)
        else:
            bots.play_bot_turn(match["id"], match["turn"])
        match = al.view(match)
    return match


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_sites_bot_is_blind_to_hidden_tiles_and_the_seed(al, level, monkeypatch):
    # With no limit of time, so that a busy machine cannot cut one search shorter than the other.
    monkeypatch.setattr(thinking.hard, "CPU_SECONDS", float("inf"))
    monkeypatch.setattr(thinking, "_PATIENCE_SECONDS", float("inf"))
    match, turns = past_setup(al, level), []
    monkeypatch.setattr(bots, "play_turn", lambda *args: turns.append(args[3]))
    bots.play_bot_turn(match["id"], match["turn"])

    stored, mine = Match.objects.get(), match["you"]
    deck, hands = stored.position["deck"], stored.position["hands"]
    hands[mine], stored.position["deck"] = sorted(deck[:3]), [*reversed(deck[3:]), *hands[mine]]
    stored.seed = "0" * 64
    stored.save()
    bots.play_bot_turn(match["id"], match["turn"])
    assert turns[0] == turns[1]


def test_hard_thinks_in_another_process_and_still_plays_if_that_fails(al, monkeypatch, caplog):
    def fail(*args):
        raise ThinkingFailed("The thinking process ended.")

    match = past_setup(al, "hard")
    assert not caplog.records
    monkeypatch.setattr(thinking, "think", fail)
    bots.play_bot_turn(match["id"], match["turn"])
    assert al.view(match)["turn"] == match["turn"] + 1
    assert "without searching" in caplog.text
