"""Two matches that differ only in what a viewer may not see look the same on every channel."""

import json
import re

import pytest
from django.test import Client

from games.core.chance import seed_hash
from games.models import Match
from games.outbound import broadcast
from games.queries.match import load_match
from games.serializers.frames import snapshot_frame
from tests.antsy.support.advice import advised_steps, play_on
from tests.support.client import start

DIFFERS_EACH_TIME = r'name="(csrfmiddlewaretoken|nonce)" value="[^"]*"'


def everything_seen_by(viewer, match, monkeypatch):
    path, loaded = f"/matches/{match['id']}", load_match(match["id"])
    user_id = viewer.user.pk if viewer.user else None
    now = viewer.view(match)
    seen = [now, viewer.get("/matches"), viewer.history(match), snapshot_frame(loaded, user_id)]
    browser = Client()
    if viewer.user:
        browser.force_login(viewer.user)
        seen += [viewer.get("/me/export"), viewer.get("/notices")]
    if now["legal_steps"]:
        for steps in [*([step] for step in now["legal_steps"]), advised_steps(now)]:
            seen.append(viewer.preview(now, steps))

    published = []
    monkeypatch.setattr(broadcast, "publish", lambda group, message: published.append(message))
    broadcast.broadcast_match(loaded)
    assert loaded.match.seed not in str(published)
    frames = published[0]["frames"]
    seen.append(frames.get(str(user_id), frames[broadcast.SPECTATOR]))

    for page in (f"{path}/", "/lobby/", "/matches/", "/inbox/", "/players/al/"):
        html = browser.get(page).content.decode()
        seen.append(re.sub(DIFFERS_EACH_TIME, "", html))
    return json.dumps(seen).replace(seed_hash(loaded.match.seed), "")


@pytest.mark.parametrize("turns", [0, 9])
@pytest.mark.parametrize("role", ["mover", "opponent", "spectator", "stranger"])
def test_hidden_tiles_and_the_seed_change_nothing_seen(
    time, al, bo, cy, stranger, role, turns, monkeypatch
):
    match, seated = start(al, bo, turn_seconds=None)
    match = play_on(match, seated, turns)
    mover = match["state"]["to_move"]
    viewer = {"mover": seated[mover], "opponent": seated[1 - mover], "spectator": cy}.get(
        role, stranger
    )
    before = everything_seen_by(viewer, match, monkeypatch)

    stored = Match.objects.get()
    deck, hands = stored.position["deck"], stored.position["hands"]
    deck.reverse()
    for seat, player in enumerate(seated):
        if player is not viewer:
            other = next(index for index, tile in enumerate(deck) if tile not in hands[seat])
            hands[seat][0], deck[other] = deck[other], hands[seat][0]
    stored.seed = "0" * 64
    stored.save()
    assert everything_seen_by(viewer, match, monkeypatch) == before


def test_a_past_state_shows_only_the_callers_own_hand(al, bo, cy):
    match, seated = start(al, bo)
    hands = [player.view(match)["state"]["hand"] for player in (*seated, cy)]
    play_on(match, seated, 6)
    past = [
        player.get(f"/matches/{match['id']}/states/0")["state"]["hand"] for player in (*seated, cy)
    ]
    assert past == hands
    assert past[2] is None
