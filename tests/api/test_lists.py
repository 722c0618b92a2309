from base64 import b64encode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.client import start


def ids(player, query=""):
    return [match["id"] for match in player.get(f"/matches?{query}")["results"]]


def test_filters(al, bo, cy, stranger):
    waiting, invitation, active = (
        al.create()["id"],
        cy.create(invite=["al"])["id"],
        start(bo, cy)[0]["id"],
    )
    assert ids(stranger) == ids(stranger, "game=antsy") == [active, invitation, waiting]
    assert ids(al, "mine=true") == [waiting]
    assert ids(al, "invited=true") == [invitation]
    assert ids(al, "status=Active") == ids(al, "player=BO") == [active]
    assert ids(al, "player=nobody") == ids(al, "game=speedy_ants") == []
    stranger.get("/matches?mine=true", 401)


def test_my_turn_has_the_nearest_deadline_first_across_pages(al, bo):
    expected = {}
    for seconds in (None, 600, None, 60, 6000):
        match, seated = start(al, bo, turn_seconds=seconds)
        if seated[0] is bo:
            bo.idle(match)
        expected[match["id"]] = seconds
    found, link = [], "/matches?my_turn=true&limit=2"
    while link:
        page = al.get(link)
        found, link = found + [match["id"] for match in page["results"]], page["next"]
    assert [expected[match_id] for match_id in found] == [60, 600, 6000, None, None]
    assert set(found) == set(expected)
    assert ids(bo, "my_turn=true") == []


def test_a_private_match_is_listed_only_for_its_people_but_opens_by_link(al, bo, cy):
    match = al.create(seats=3, private=True, invite=["bo"])
    assert ids(al) == ids(bo) == [match["id"]]
    assert ids(cy) == ids(cy, "player=al") == []
    assert len(cy.join(match)["players"]) == 2


@pytest.mark.parametrize(
    "query",
    [
        "status=lost",
        "mine=perhaps",
        "limit=0",
        "cursor=x",
        f"cursor={b64encode(b'p=soon').decode()}",
        "player=%00",
    ],
)
def test_a_bad_query_names_its_parameter(al, query):
    assert list(al.get(f"/matches?{query}", 400)["fields"]) == [query.partition("=")[0]]


def test_a_longer_list_takes_no_more_queries(al, bo):
    counts = []
    for _ in range(2):
        start(al, bo), al.create(invite=["bo"])
        with CaptureQueriesContext(connection) as queries:
            al.get("/matches?mine=true")
        counts.append(len(queries))
    assert counts == [4, 4]
