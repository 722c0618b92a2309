from games.scoring.series_points import points_table
from tests.support.hall import FOUR, in_order
from tests.support.series import Repeating


def table(*events, scale=(10, 6, 3, 1), best=None):
    totals = points_table(((str(n), each) for n, each in enumerate(events)), scale, best)
    return [(each.place, each.player, each.points) for each in totals]


def test_the_best_results_count_and_the_last_figure_is_for_all_lower_places():
    events = {"a": 1, "b": 2}, {"a": 9, "b": 2}, {"a": 3, "b": 2, "c": 4}
    assert table(*events) == [(1, "b", 18), (2, "a", 14), (3, "c", 1)]
    assert table(*events, best=2) == [(1, "a", 13), (2, "b", 12), (3, "c", 1)]


def test_equal_totals_go_by_best_places_and_then_share():
    events = {"a": 2, "b": 1, "c": 1, "d": 1, "e": 3}, {"a": 2, "d": 5}
    assert [row[:2] for row in table(*events, scale=(2, 1, 0))] == [
        (1, "d"),
        (2, "b"),
        (2, "c"),
        (4, "a"),
        (5, "e"),
    ]


def test_the_table_follows_finished_events_and_their_corrections(al, bo, cy, time, client):
    series = Repeating(al, format="round_robin", days_ahead=14, best=1, scale=[5, 3, 1])

    def totals():
        return {r["username"]: r["points"] for r in cy.get(f"{series.path}/standings")["results"]}

    first, second = series.event("2030-06-06", [al, bo, cy]), series.event("2030-06-13", [bo, cy])
    first.order("start")
    first.play_round(time)
    assert totals() == {}
    first.play_out(time)
    assert totals() == {"al": 5, "bo": 3, "cy": 1}
    second.order("start"), second.play_out(time)
    assert totals() == {"bo": 5, "al": 5, "cy": 3}
    page = cy.get(f"{series.path}/standings?limit=1")
    results = [(r["tournament"], r["place"], r["counts"]) for r in page["results"][0]["results"]]
    assert results == [(first.id, 2, False), (second.id, 1, True)]
    assert cy.get(page["next"])["results"][0]["username"] == "al"
    assert "(3)" in client.get(f"{series.path}/").text

    second.order("correct", match=second.tables()[0]["match"], places={"cy": 1, "bo": 2})
    assert totals() == {"al": 5, "cy": 5, "bo": 3}
    series.edit(best=None)
    assert totals() == {"cy": 6, "bo": 6, "al": 5}
    first.order("disqualify", player="cy")
    assert totals()["cy"] == 5


def test_somebody_who_never_came_gets_nothing(al, bo, time):
    series = Repeating(al, format="knockout", turn_seconds=60)
    event = series.event("2030-06-06", [al, bo])
    event.order("start")
    time.passes(seconds=61), time.passes(seconds=1)
    [table_] = event.tables()
    assert (event.view()["status"], table_["places"]) == ("finished", [None, 1])
    rows = al.get(f"{series.path}/standings")["results"]
    assert [(row["username"], row["points"]) for row in rows] == [(table_["players"][1], 10)]


def test_names_without_accounts_are_followed_from_evening_to_evening(al, bo, time, client):
    series = Repeating(al, in_person=True, rounds=1, days_ahead=14, scale=[3, 1])

    def evening(date, names, entrants=()):
        event = series.event(date, entrants)
        for name in names:
            event.order("entrants", 201, name=name)
        event.order("start")
        event.order("results", round=1, table=1, places=in_order(event.tables()[0]))
        time.passes(seconds=1)
        return event

    def totals():
        rows = al.get(f"{series.path}/standings")["results"]
        return [(row["username"], row["by_name"], row["points"]) for row in rows]

    first = evening("2030-06-06", ["ada  <i>", "bo"])
    evening("2030-06-13", ["Ada <i>"], [bo])
    assert totals() == [("Ada <i>", True, 6), ("bo", True, 1), ("bo", False, 1)]
    assert "Ada &lt;i&gt;" in client.get(f"{series.path}/").text
    first.order("entrants/rename", player="bo", name="Bob")
    assert ("Bob", True, 1) in totals()


def test_a_no_show_gets_nothing_for_an_opponent_who_had_left(al, time):
    series = Repeating(al, in_person=True, format="round_robin")
    event = series.event("2030-06-06", [])
    for name in FOUR:
        event.order("entrants", 201, name=name)
    event.order("start"), event.order("entrants/remove", player="Ada")
    for number in (1, 2, 3):
        for each in event.tables(number):
            places = {n: None if n == "Ben" else at for n, at in in_order(each).items()}
            event.order("results", round=number, table=each["number"], places=places)
    rows = al.get(f"{series.path}/standings")["results"]
    assert {row["username"] for row in rows} == {"Ada", "Cem", "Dot"}


def test_a_bye_counts_as_coming(al, bo, cy, time):
    series = Repeating(al, rounds=1)
    event = series.event("2030-06-06", [al, bo, cy])
    event.order("start"), event.play_out(time)
    assert len(al.get(f"{series.path}/standings")["results"]) == 3
