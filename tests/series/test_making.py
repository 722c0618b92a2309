"""Each date gets its event ahead of time, and only one."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction

from games.actions.players import moderation
from games.actions.series import dates, making
from games.actions.series.making import sweep_series
from games.models import Series, Tournament
from games.queries.series import coming_dates
from tests.support.client import Player
from tests.support.locks import is_anyone_waiting, on_its_own_connection
from tests.support.series import THURSDAYS, Repeating
from tests.support.site import wait_for


def test_each_event_is_made_a_week_ahead_on_the_series_terms(al, bo, time):
    terms = {"format": "round_robin", "double": True, "turn_seconds": 600, "entry_code": "ants"}
    series = Repeating(al, description="Bring tea", **terms)
    time.passes(days=3, hours=5, minutes=29)
    assert series.made() == [("2030-06-06", "2030-06-06T17:30")]
    time.passes(minutes=1)
    event = series.event("2030-06-13").view()
    assert event.items() >= terms.items()
    assert (event["name"], event["description"]) == ("Club night #2", "Bring tea")
    assert (event["series"], event["starts_at"]) == (series.id, "2030-06-13T17:30:00.000Z")
    assert bo.get(series.path)["terms"]["entry_code"] is None


def test_it_keeps_its_time_of_day_when_the_clocks_change(al, time):
    series = Repeating(al, starts_at="2030-10-17T19:30", until="2030-10-31")
    time.passes(days=128)
    for _ in range(12):
        time.passes(days=2)
    assert [start for _, start in series.made()] == [
        "2030-10-17T17:30",
        "2030-10-24T17:30",
        "2030-10-31T18:30",
    ]
    assert series.view()["ended_at"]
    assert Series.objects.get().due_at is None


def test_sweeping_through_a_repeated_hour_makes_one_event(al, time, client):
    series = Repeating(al, starts_at="2030-10-26T02:30", repeat="daily", days_ahead=1)
    time.passes(days=144)
    assert "this is the first 02:30" in client.get(f"{series.path}/").text
    time.passes(hours=12)
    for _ in range(54):
        time.now += timedelta(minutes=30)
        sweep_series(time.now)
    assert [start for _, start in series.made()] == [
        "2030-10-26T00:30",
        "2030-10-27T00:30",
        "2030-10-28T01:30",
    ]


def test_a_time_that_the_clocks_skip_is_explained(al, time, client):
    series = Repeating(al, starts_at="2031-03-23T02:30")
    assert series.on("2031-03-30")["starts_at"] == "2031-03-30T01:30:00.000Z"
    page = client.get(f"{series.path}/").text
    assert "Sun 30 Mar, 03:30 CEST" in page
    assert page.count("so there is no 02:30") == 1


def test_after_a_long_outage_only_coming_dates_get_events(al, time):
    series = Repeating(al)
    time.outage(days=60)
    time.passes(seconds=1)
    assert [day for day, _ in series.made()] == ["2030-06-06", "2030-08-08"]


def test_a_crash_while_making_leaves_nothing_and_is_tried_again(al, time, monkeypatch):
    series = Repeating(al)
    with monkeypatch.context() as broken:
        broken.setattr(Series, "save", lambda *_, **__: 1 / 0)
        time.passes(days=4)
    assert Tournament.objects.count() == 1
    time.passes(minutes=10)
    assert series.event("2030-06-13").view()["name"] == "Club night #2"
    assert Tournament.objects.count() == 2


def test_the_database_refuses_a_second_event_for_a_date(al, time, monkeypatch):
    Repeating(al, starts_at="2030-06-13T19:30")
    stale = coming_dates(Series.objects.get(), time.now)
    time.passes(days=4)
    monkeypatch.setattr(making, "coming_dates", lambda *_: stale)
    with pytest.raises(IntegrityError):
        making.catch_up(Series.objects.get(), time.now)
    assert Tournament.objects.count() == 1


def overlapping(first, second):
    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        first()
        late = thread.submit(on_its_own_connection, second)
        wait_for(lambda: late.done() or is_anyone_waiting())
        assert not late.done()
    late.result()


@pytest.mark.django_db(transaction=True)
def test_two_schedulers_make_one_event(al, time, caplog):
    Repeating(al, starts_at="2030-06-13T19:30")
    time.now += timedelta(days=4)
    overlapping(*[lambda: sweep_series(time.now)] * 2)
    assert [event.name for event in Tournament.objects.all()] == ["Club night #1"]
    assert not caplog.records


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("order", "left"), [(1, ["cancelled"]), (-1, [])])
def test_a_skip_holds_whether_or_not_the_sweep_is_first(al, time, order, left):
    series = Repeating(al, starts_at="2030-06-13T19:30")
    time.now += timedelta(days=4)
    day = Series.objects.get().first_date
    both = lambda: sweep_series(time.now), lambda: dates.skip(series.id, al.user, time.now, day)
    overlapping(*both[::order])
    assert [event.status for event in Tournament.objects.all()] == left
    assert series.on("2030-06-13")["status"] == "skipped"


def test_it_waits_for_a_suspended_creator_and_ends_with_a_deleted_one(al, bo, time):
    series = Repeating(al)
    moderation.suspend(al.user, time.now)
    time.passes(days=4)
    assert Tournament.objects.count() == 1
    moderation.reinstate(al.user)
    time.passes(minutes=10)
    assert Tournament.objects.count() == 2
    al.post("/me/delete", {"username": "al"})
    assert bo.get(series.path)["ended_at"]
    time.passes(days=7)
    assert Tournament.objects.count() == 2


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("table_size", {"format": "round_robin", "table_size": 3}),
        ("name", {"name": "\u200b"}),
        ("time_zone", {"time_zone": "Berlin"}),
        ("starts_at", {"starts_at": "2030-06-01T19:30"}),
        ("starts_at", {"starts_at": "2031-03-30T02:30"}),
        ("starts_at", {"starts_at": "2030-10-27T01:30:00Z"}),
        ("until", {"until": "2030-06-05"}),
        ("until", {"until": "2030-W30-1"}),
        ("repeat", {"repeat": "monthly", "starts_at": "2030-06-29T19:30"}),
        ("repeat", {"repeat": "monthly_last"}),
        ("scale", {"scale": [1, 2]}),
        ("members_only", {"members_only": True}),
    ],
)
def test_a_mistake_is_named(al, time, field, wrong):
    assert list(al.post("/series", THURSDAYS | wrong, 400)["fields"]) == [field]
    assert not Series.objects.exists()


def test_a_retry_makes_nothing_more_and_there_is_a_limit(al, time):
    key = {"Idempotency-Key": "a"}
    assert al.post("/series", THURSDAYS, 201, key) == al.post("/series", THURSDAYS, 201, key)
    al.post("/series", THURSDAYS | {"best": 2}, 422, key)
    others = [Repeating(al) for _ in range(9)]
    assert "End one first" in al.post("/series", THURSDAYS, 403)["detail"]
    others[0].order("end")
    Repeating(al)
    Player("guest", is_guest=True).post("/series", THURSDAYS, 403)


def test_an_event_in_person_waits_for_its_organiser_but_not_for_ever(al, time):
    series = Repeating(al, in_person=True)
    event = series.event("2030-06-06")
    time.passes(days=11)
    assert event.view()["status"] == "open"
    time.passes(days=7)
    assert event.view()["status"] == "cancelled"
    assert series.on("2030-06-20")["status"] == "open"
