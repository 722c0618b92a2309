import hashlib
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.actions.limits import NEW_MATCHES
from games.models import Match
from tests.support.client import Player


def test_only_the_game_is_required(al):
    match = al.create()
    assert (match["status"], match["seats"], match["turn_seconds"]) == ("open", 2, 259200)
    assert match["players"] == [
        {
            "seat": None,
            "id": al.user.pk,
            "username": "al",
            "is_bot": False,
            "is_guest": False,
            "place": None,
            "no_show": False,
            "unrated_reason": None,
            "rating_before": None,
            "rating_after": None,
            "vacation_until": None,
            "bank_left": 0,
        }
    ]
    assert [match[key] for key in ("you", "state", "seed", "deadline", "ended_by")] == [None] * 5
    assert (match["turn"], match["legal_steps"], match["ruleset"]) == (0, [], "antsy-2")


def test_bots_take_their_seats_at_once(al):
    match = al.create(bots=["easy", "Hard ", "easy"], turn_seconds=3600)
    assert (match["status"], [player["seat"] for player in match["players"]]) == (
        "active",
        [0, 1, 2, 3],
    )
    bots = {player["username"] for player in match["players"] if player["is_bot"]}
    assert bots == {"Easy Bot", "Easy Bot 2", "Hard Bot"}
    began = datetime.fromisoformat(match["created_at"])
    assert datetime.fromisoformat(match["deadline"]) - began == timedelta(hours=1)


def test_invitations_forgive_case_spaces_and_repeats(al, bo):
    assert [user["username"] for user in al.create(invite=[" BO ", "@bo"])["invited"]] == ["bo"]


@pytest.mark.parametrize(
    ("fields", "culprit"),
    [
        ({"game": "chess"}, "game"),
        ({"options": {"count": "own"}}, "options.count"),
        ({"seats": 1}, "seats"),
        ({"seats": 5}, "seats"),
        ({"seats": "2"}, "seats"),
        ({"seats": 2, "invite": ["bo"], "bots": ["easy"]}, "seats"),
        ({"invite": ["nobody"]}, "invite"),
        ({"invite": ["al"]}, "invite"),
        ({"invite": "bo"}, "invite"),
        ({"invite": [7]}, "invite.0"),
        ({"invite": ["b\0"]}, "invite.0"),
        ({"invites": ["bo"]}, "invites"),
        ({"bots": ["genius"]}, "bots.0"),
        ({"turn_seconds": 4}, "turn_seconds"),
        ({"turn_seconds": 1_209_601}, "turn_seconds"),
        ({"rated": "yes"}, "rated"),
        ({"rated": True, "bots": ["easy"]}, "rated"),
        ({"rated": True, "invite": ["robot"]}, "rated"),
        ({"rated": True, "turn_seconds": None}, "rated"),
        ({"rated": True, "options": {"first_player": "rulebook"}}, "rated"),
        ({"options": {"first_player": "me"}}, "options.first_player"),
        ({"options": []}, "options"),
    ],
)
def test_a_bad_wish_names_its_field_and_makes_nothing(al, bo, fields, culprit):
    Player("robot", is_bot=True)
    problem = al.create(expect=400, **fields)
    assert (problem["code"], list(problem["fields"])) == ("invalid", [culprit])
    assert not Match.objects.exists()


def test_the_sites_bots_cannot_be_invited(al):
    al.create(bots=["easy"])
    assert "invite" in al.create(expect=400, invite=["Easy Bot"])["fields"]


def test_an_idempotency_key_makes_one_match_for_each_account(al, bo):
    def create(player, expect=201, **fields):
        return player.post(
            "/matches", {"game": "antsy", **fields}, expect, {"Idempotency-Key": "k"}
        )

    assert create(al) == create(al)
    assert create(al, 422, seats=3)["code"] == "idempotency_key_reused"
    assert create(bo)["id"] != create(al)["id"]
    assert Match.objects.count() == 2


def test_the_seed_is_promised_first_and_shown_last(al):
    match = al.create(bots=["easy"])
    assert hashlib.sha256(al.resign(match)["seed"].encode()).hexdigest() == match["seed_hash"]


def test_opening_tables_is_rate_limited(al, bo, settings, monkeypatch):
    now = timezone.now().replace(second=45)
    monkeypatch.setattr(timezone, "now", lambda: now)
    for _ in range(NEW_MATCHES.most):
        al.create()
    refused = al.call("POST", "/matches", {"game": "antsy"}, expect=429)
    assert (refused.json()["code"], refused["Retry-After"]) == ("rate_limited", "15")
    bo.create()
    settings.RATE_LIMITS = False
    al.create()
