"""Two organisers at once, on a real server."""

from tests.support.hall import Hall, club_with, in_order
from tests.support.together import at_once, statuses


def test_two_organisers_at_once_lose_nothing(site):
    one, other = organisers = site.players(2)
    hall = Hall(one, club=club_with(one, other, role="organiser"), rounds=2)
    names = [f"Player {number}" for number in range(12)]
    adding = [(by, f"{hall.path}/entrants", {"name": name}) for name in names for by in organisers]
    assert statuses(at_once(adding)) == [201] * 12 + [409] * 12
    hall.order("start")

    def entering(by, number, table, **how):
        body = {"round": number, "table": table["number"], "places": in_order(table, **how)}
        return by, f"{hall.path}/results", body | {"replaces": None}

    tables = hall.tables()
    each_their_own = [entering(organisers[n % 2], 1, table) for n, table in enumerate(tables)]
    assert statuses(at_once(each_their_own)) == [200] * 6
    assert len(hall.view()["rounds"]) == 2
    for table in hall.tables(1):
        assert dict(zip(table["players"], table["places"], strict=True)) == in_order(table)

    tables = hall.tables(2)
    at_odds = [
        entering(by, 2, table, backwards=by is other) for table in tables for by in organisers
    ]
    answers = at_once(at_odds)
    assert statuses(answers) == [200] * 6 + [409] * 6
    accepted = [call[2]["places"] for call, a in zip(at_odds, answers, strict=True) if a.is_success]
    stored = [dict(zip(t["players"], t["places"], strict=True)) for t in hall.tables(2)]
    assert (stored, hall.view()["status"]) == (accepted, "finished")
    assert hall.log() == ["round", *["result"] * 6, "round", *["result"] * 6, "finished"]
