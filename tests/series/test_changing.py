"""Skipping and moving one date, and changing or ending the whole."""

from tests.support.series import Repeating

FIRST, SECOND, THIRD = "2030-06-06", "2030-06-13", "2030-06-20"


def test_a_date_skipped_early_gets_no_event_unless_it_is_restored(al, time):
    series = Repeating(al)
    for day in (SECOND, SECOND, THIRD):
        series.order("skip", date=day)
    time.passes(days=4)
    time.passes(days=7)
    assert [day for day, _ in series.made()] == [FIRST]
    series.order("restore", date=THIRD)
    assert series.on(THIRD)["status"] == "open"
    series.order("restore", 400, date=SECOND)


def test_skipping_a_made_date_cancels_its_event_and_tells_the_entrants(al, bo, time):
    series = Repeating(al)
    event = series.event(FIRST, [bo])
    series.order("skip", date=FIRST, reason="The hall is shut")
    time.passes(seconds=1)
    assert (event.view()["status"], series.on(FIRST)["status"]) == ("cancelled", "skipped")
    assert "The hall is shut" in str(bo.get("/notices"))
    for _ in range(2):
        series.order("restore", date=FIRST)
    assert series.event(FIRST).view()["status"] == "open"
    assert len(al.get("/tournaments")["results"]) == 2


def test_a_date_moved_early_is_made_for_its_new_time_alone(al, time):
    series = Repeating(al, until=THIRD)
    series.order("move", date=SECOND, starts_at="2030-07-10T20:00")
    series.order("move", date=THIRD, starts_at="2030-06-05T10:00:00Z")
    assert [each["date"] for each in series.view()["dates"]] == [THIRD, FIRST, SECOND]
    time.passes(days=29)
    assert series.made() == [(FIRST, "2030-06-06T17:30"), (THIRD, "2030-06-05T10:00")]
    time.passes(days=2)
    assert series.event(SECOND).view()["starts_at"] == "2030-07-10T18:00:00.000Z"


def test_moving_a_made_date_keeps_its_event_and_entrants(al, bo, cy, time):
    series = Repeating(al)
    event = series.event(FIRST, [bo, cy])
    series.order("move", date=FIRST, starts_at="2030-06-07T18:00")
    assert (series.on(FIRST)["moved"], event.log(), len(bo.inbox())) == (True, ["rescheduled"], 1)
    time.passes(days=4)
    assert event.view()["status"] == "open"
    time.passes(hours=4)
    assert event.view()["status"] == "active"
    for route in ("skip", "restore"):
        series.order(route, 409, date=FIRST)


def test_what_is_done_at_an_events_own_desk_shows_and_is_not_undone(al, time):
    series = Repeating(al)
    event = series.event(FIRST)
    al.call("PATCH", event.path, {"starts_at": "2030-06-08T10:00:00Z"}, expect=200)
    assert series.on(FIRST).items() >= {"moved": True, "status": "open"}.items()
    event.order("cancel")
    time.passes(days=4)
    assert series.on(FIRST).items() >= {"tournament": event.id, "status": "cancelled"}.items()


def test_an_event_that_too_few_entered_can_be_held_later(al, time):
    series = Repeating(al)
    time.passes(days=4)
    series.order("move", date=FIRST, starts_at="2030-06-08T19:30")
    assert series.event(FIRST).view()["status"] == "open"


def test_only_its_own_dates_change_and_only_to_the_future(al, time):
    series = Repeating(al)
    for day in ("2030-06-07", "2030-05-30", "2031-06-12", "9999-12-31", "0001-01-01"):
        series.order("skip", 404, date=day)
    for start in ("2030-06-01T19:30", "2031-03-30T02:30", "soon"):
        series.order("move", 400, date=SECOND, starts_at=start)
    assert not any(each["moved"] for each in series.view()["dates"])


def test_a_new_time_reaches_made_events_unless_they_were_moved(al, time):
    series = Repeating(al, days_ahead=14)
    series.order("move", date=SECOND, starts_at="2030-06-14T10:00")
    series.order("skip", date=THIRD)
    series.edit(starts_at="2030-06-06T20:00")
    assert series.made() == [(FIRST, "2030-06-06T18:00"), (SECOND, "2030-06-14T08:00")]
    assert (series.on(FIRST)["moved"], series.on(THIRD)["status"]) == (False, "skipped")


def test_a_new_weekday_and_terms_are_for_events_yet_to_be_made(al, time):
    series = Repeating(al, rounds=2, turn_seconds=600)
    series.edit(400, format="round_robin", table_size=3), series.edit(400, game="speedy_ants")
    series.edit(400, repeat="daily")
    series.edit(starts_at="2030-06-14T19:30", rounds=4, name="Fridays")
    days = [each["date"] for each in series.view()["dates"]]
    assert days[:3] == [FIRST, "2030-06-14", "2030-06-21"]
    assert series.event(FIRST).view()["planned_rounds"] == 2
    time.passes(days=5)
    event = series.event("2030-06-14").view()
    assert [event[n] for n in ("name", "planned_rounds", "turn_seconds")] == ["Fridays #2", 4, 600]


def test_ending_cancels_only_what_has_not_started(al, bo, cy, time):
    series = Repeating(al, days_ahead=14)
    running, waiting = series.event(FIRST, [bo, cy]), series.event(SECOND)
    running.order("start")
    series.order("end"), series.order("end")
    assert (running.view()["status"], waiting.view()["status"]) == ("active", "cancelled")
    series.order("restore", 409, date=SECOND), series.edit(409, until="2031-01-01")
    time.passes(days=30)
    assert len(series.made()) == 2
