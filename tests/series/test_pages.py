from django import forms

from games.models import Series
from tests.support.series import Repeating


def as_shown(page):
    """What a browser sends if nothing is touched."""
    sent = {}
    for field in page.context["form"]:
        widget, value = field.field.widget, field.value()
        if isinstance(widget, forms.CheckboxInput):
            sent |= {field.name: "on"} if value else {}
        elif isinstance(widget, forms.Select) and not field.field.valid_value(value or ""):
            sent[field.name] = value or next(iter(field.field.choices))[0]
        else:
            sent[field.name] = "" if value is None else widget.format_value(value) or ""
    return sent


def test_the_form_makes_one_series_however_often_it_is_sent(al, time, browser):
    typed = as_shown(browser.get("/series/new/")) | {"name": "<b>Night", "best": "6"}
    typed |= {"starts_at": "2030-06-06T19:30", "time_zone": "Europe/Berlin"}
    for field, wrong in ("scale", "ten"), ("scale", "1 2"), ("repeat", "monthly_last"):
        assert list(
            browser.post("/series/new/", typed | {field: wrong}).context["form"].errors
        ) == [field]
    browser.post("/series/new/", typed)
    page = browser.post("/series/new/", typed, follow=True).text
    assert (Series.objects.get().best, "<b>Night" in page) == (6, False)
    assert "Every Thursday at 19:30, Europe/Berlin" in page
    assert "Thu 6 Jun, 19:30 CEST" in page
    [event] = al.get("/tournaments")["results"]
    assert (
        Series.objects.get().get_absolute_url() in browser.get(f"/tournaments/{event['id']}/").text
    )


def test_saving_the_edit_form_changes_only_what_was_typed(al, time, browser):
    terms = {"turn_seconds": 77, "round_seconds": 12345, "rounds": 4, "entry_code": "ants"}
    series = Repeating(al, starts_at="2030-10-20T02:30", private=True, scale=[3, 1], **terms)
    time.passes(days=140)  # the next is at a time that comes twice
    browser.force_login(al.user)
    before, path = series.view(), f"{series.path}/edit/"
    assert browser.post(path, as_shown(browser.get(path)) | {"best": "3"}).status_code == 302
    assert series.view() == before | {"best": 3}
    browser.post(path, as_shown(browser.get(path)) | {"starts_at": "2030-10-27T18:00"})
    assert series.on("2030-10-27")["starts_at"] == "2030-10-27T17:00:00.000Z"


def test_a_date_is_moved_in_the_series_zone_by_those_who_run_it(al, bo, time, browser):
    series = Repeating(al)
    path = f"{series.path}/dates/2030-06-13/"
    assert "clocks go forward" in browser.post(path, {"starts_at": "2031-03-30T02:30"}).text
    page = browser.post(path, {"starts_at": "2030-06-14T20:00"}, follow=True).text
    assert "Moved from Thu 13 Jun, 19:30" in page
    assert series.on("2030-06-13")["starts_at"] == "2030-06-14T18:00:00.000Z"
    assert browser.get(f"{series.path}/dates/never/").status_code == 404
    browser.force_login(bo.user)
    assert {browser.get(each).status_code for each in (path, f"{series.path}/edit/")} == {404}


def test_an_unlisted_series_is_found_only_by_its_link(al, bo, time, client):
    series = Repeating(al, private=True)
    assert [len(each.get("/series")["results"]) for each in (al, bo)] == [1, 0]
    assert bo.get("/tournaments")["results"] == []
    assert "Club night" not in client.get("/series/").text
    assert "Club night" in client.get(f"{series.path}/").text


def test_saving_the_edit_form_keeps_the_terms_of_events_in_person(al, time, browser):
    series = Repeating(al, in_person=True, round_seconds=2400)
    before, path = series.view(), f"{series.path}/edit/"
    assert browser.post(path, as_shown(browser.get(path))).status_code == 302
    assert series.view() == before
