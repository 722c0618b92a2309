import pytest

from games.actions.matches import change
from games.models import Notice
from tests.support.client import Player, start_with_turn_of


def test_a_notice_lapses_with_its_cause(time, al, bo):
    match = al.create(invite=["bo"])
    assert bo.get("/notices")["results"][0]["text"] == "al invites you to play Antsy."
    mover, other = (al, bo) if bo.join(match)["you"] else (bo, al)
    assert (mover.inbox(), other.inbox()) == (["your_turn"], [])
    mover.idle(match)
    assert (mover.inbox(), other.inbox()) == ([], ["your_turn"])
    other.idle(match), other.resign(match)
    assert mover.get("/notices")["results"][0]["text"] == f"You came first against {other.name}."
    assert [p.get("/me/counts")["unread"] for p in (mover, other)] == [1, 0]


def test_a_turn_and_its_notice_are_stored_together_or_not_at_all(al, bo, monkeypatch):
    match = start_with_turn_of(al, bo)
    monkeypatch.setattr(change, "recount_on_commit", lambda *users: 1 / 0)  # after the writes
    with pytest.raises(ZeroDivisionError):
        al.idle(match)
    assert (al.inbox(), bo.inbox()) == (["your_turn"], [])


def test_notices_are_read_by_id_by_match_or_all_and_only_ones_own(al, bo):
    tables = [al.create(invite=["bo"]) for _ in range(3)]
    ids = [notice["id"] for notice in bo.get("/notices")["results"]]
    al.post("/notices/read", {"ids": ids})
    assert bo.post("/notices/read", {"ids": ids[:1]})["unread"] == 2
    assert bo.post("/notices/read", {"match": tables[0]["id"]})["unread"] == 1
    assert [n["match"] for n in bo.get("/notices?unread=true")["results"]] == [tables[1]["id"]]
    assert bo.post("/notices/read")["unread"] == 0


def test_a_kind_can_be_kept_out_of_the_inbox(al, bo):
    terms = bo.prefer(notices={"invitation": {"inbox": False}})["notices"]
    assert terms["invitation"] == {"inbox": False, "email": True, "push": True}
    al.create(invite=["bo"])
    assert (bo.inbox(), bo.get("/me/counts")["unread"]) == ([], 0)


def test_programs_get_none(al):
    Player("robot", is_bot=True)
    al.create(invite=["robot"])
    assert not Notice.objects.exists()


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"time_zone": "../../etc/passwd"}, "time_zone"),
        ({"quiet_from": "22:00"}, "quiet_until"),
        ({"quiet_from": "22:00", "quiet_until": "22:00"}, "quiet_until"),
        ({"digest_at": "25:00"}, "digest_at"),
        ({"digest_at": 8}, "digest_at"),
        ({"birth_year": 9999}, "birth_year"),
        ({"notices": {"gossip": {}}}, "notices.gossip"),
    ],
)
def test_a_bad_preference_is_named_and_changes_nothing(al, changes, field):
    before = al.get("/me/preferences")
    assert list(al.prefer(400, auto_vacation=True, **changes)["fields"]) == [field]
    assert al.get("/me/preferences") == before


def test_preferences_can_be_typed_loosely(al):
    saved = al.prefer(time_zone=" america/new york ", digest_at="8:05")
    assert (saved["time_zone"], saved["digest_at"]) == ("America/New_York", "08:05")
