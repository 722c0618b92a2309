"""Downloading records, and what they may hold."""

import json

import pytest
from django.test import Client

from games.models import Match, Turn
from games.queries import history as histories
from games.records.fields import BadRecord
from tests.antsy.support.advice import play_on
from tests.support.client import start, start_past_setup
from tests.support.records import verify
from tests.support.table import LiveTable


def record_of(match, viewer):
    return viewer.get(f"/matches/{match['id']}/record")


def open_stream(name, viewer):
    headers = {"Authorization": f"Bearer {viewer.token}"} if viewer.token else {}
    return Client().get(f"/api/v1/players/{name}/records", headers=headers)


def streamed(name, viewer):
    response = open_stream(name, viewer)
    assert response["Content-Type"] == "application/x-ndjson"
    return [json.loads(line) for line in response.getvalue().splitlines()]


def test_hidden_tiles_change_nothing_in_the_record_of_a_match_under_way(al, bo, stranger):
    match, seated = start(al, bo)
    play_on(match, seated, 5)
    before = record_of(match, stranger)
    stored = Match.objects.get()
    assert stored.seed not in str(before)
    assert (before["deal"], "hand" in str(before)) == (None, False)
    stored.position["deck"].reverse()
    stored.position["hands"] = [["poison"] * 3] * 2
    stored.save()
    assert [record_of(match, al), *streamed("al", bo)] == [before, before]

    bo.resign(match)
    assert record_of(match, stranger)["history"][4]["checksum"] == before["history"][4]["checksum"]


def test_the_stack_and_an_undecided_grab_are_not_in_the_record_of_a_race(al, bo, stranger):
    table = LiveTable.racing(al, bo)
    before, stored = record_of(table.match, stranger), table.row
    assert stored.seed not in str(before)
    stored.position["stack"].reverse()
    stored.save()
    table.grab(al, miss_by=1)
    assert record_of(table.match, al) == before


def test_a_stored_history_that_breaks_the_rules_is_exported_and_fails(al, bo):
    match, _ = start_past_setup(al, bo)
    al.resign(match)
    Turn.objects.filter(number=1).update(steps=[{"do": "move_bug", "to": "dig"}])
    with pytest.raises(BadRecord, match="Turn 1: Step 0 breaks the rule settle_only"):
        verify(record_of(match, al))


def test_the_stream_has_each_match_that_the_caller_may_list_once(
    time, al, bo, cy, stranger, monkeypatch
):
    monkeypatch.setattr(histories, "BATCH", 2)
    public = [al.resign(start(al, bo)[0])["id"] for _ in range(3)]
    time.passes(seconds=1)
    private = start(al, bo, private=True)[0]["id"]
    al.post("/practice", {}, 201), start(bo, cy)
    for viewer, extra in [(stranger, []), (cy, []), (bo, [private]), (al, [private])]:
        found = streamed("AL", viewer)
        assert sorted(record["id"] for record in found[:3]) == sorted(public)
        assert [record["id"] for record in found[3:]] == extra
    assert found == [record_of(record, al) for record in found]
    stranger.get("/players/nobody/records", 404)


def test_the_stream_reads_a_batch_at_a_time(al, bo, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(histories, "BATCH", 2)
    for _ in range(3):
        start(al, bo)
    lines = iter(open_stream("al", al).streaming_content)
    with django_assert_num_queries(5):
        next(lines), next(lines)
    with django_assert_num_queries(4):
        assert len(list(lines)) == 1


def test_slow_readers_cannot_take_every_thread_nor_one_every_place(al, bo, stranger):
    slow = [open_stream("al", stranger)]
    assert "your last download" in stranger.get("/players/al/records", 429)["detail"]
    slow.append(open_stream("al", al))
    assert "Others" in bo.get("/players/al/records", 429)["detail"]
    for response in slow:
        response.getvalue()
    assert streamed("al", stranger) == []


def test_a_profile_links_to_the_records(al, bo, client):
    al.resign(start_past_setup(al, bo)[0])
    assert 'href="/api/v1/players/al/records"' in client.get("/players/al/").text
