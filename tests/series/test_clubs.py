"""A club's series is run by its organisers, and a private club's is unknown to outsiders."""

import pytest

from games.models import Series
from tests.series.test_pages import as_shown
from tests.support.hall import club_with
from tests.support.series import THURSDAYS, Repeating


@pytest.fixture
def secret(al, bo, time):
    """The series of a private club, which al owns and bo is in."""
    return Repeating(al, club=club_with(al, bo, private=True, joining="link"))


def test_its_organisers_run_it_even_once_its_creator_has_gone(al, bo, cy, time):
    club = club_with(al, bo, role="organiser")
    cy.post(f"/clubs/{club}/join")
    cy.post("/series", THURSDAYS | {"club": club}, 403)
    series = Repeating(bo, club=club, members_only=True)
    bo.post(f"/clubs/{club}/leave")
    for other in (bo, cy):
        other.post(f"{series.path}/skip", {"date": "2030-06-06"}, 403)
    bo.post("/me/delete", {"username": "bo"})
    series.runner = al
    series.order("move", date="2030-06-06", starts_at="2030-06-08T10:00")
    time.passes(days=4)
    event = series.event("2030-06-13").view()
    assert (event["director"]["username"], event["club"], event["members_only"]) == (
        "al",
        club,
        True,
    )
    assert [each["id"] for each in al.get("/series?mine=true")["results"]] == [series.id]


def test_the_club_page_leads_to_a_form_for_its_own_series(al, bo, time, browser):
    club = club_with(al)
    path = f"/series/new/?club={club}"
    assert path in browser.get(f"/clubs/{club}/manage/").text
    typed = {"name": "Night", "starts_at": "2030-06-06T19:30", "members_only": "on"}
    browser.post(path, as_shown(browser.get(path)) | typed)
    series = Series.objects.get()
    assert series.get_absolute_url() in browser.get(f"/clubs/{club}/").text
    edit = f"{series.get_absolute_url()}edit/"
    assert browser.post(edit, as_shown(browser.get(edit))).status_code == 302
    assert al.get(f"/series/{series.id}")["terms"]["members_only"]
    browser.force_login(bo.user)
    assert browser.get(path).status_code == 404


def test_outsiders_learn_nothing_of_a_private_clubs_series(secret, bo, cy, stranger, client):
    club, event = secret.view()["club"], secret.event("2030-06-06")
    assert [each["id"] for each in bo.get(f"/series?club={club}")["results"]] == [secret.id]
    for outsider in (cy, stranger):
        none = outsider.get("/series/AAAAAAAAAAAA", 404)
        for end in ("", "/events", "/standings", "/calendar.ics"):
            assert outsider.get(secret.path + end, 404) == none
        assert outsider.get(f"/series?club={club}")["results"] == []
        outsider.get(event.path, 404)
    cy.post(f"{secret.path}/end", expect=404)
    client.force_login(cy.user)
    assert client.get(f"{secret.path}/").status_code == 404
    assert "Club night" not in client.get("/series/").text


def test_a_retry_shows_nothing_to_a_creator_who_has_left(al, bo, time):
    club = club_with(al, bo, role="organiser", private=True, joining="link")
    fields, key = THURSDAYS | {"club": club}, {"Idempotency-Key": "a"}
    bo.post("/series", fields, 201, key), bo.post(f"/clubs/{club}/leave")
    bo.post("/series", fields, 404, key)


def test_a_members_calendar_address_ends_when_they_leave_or_it_is_replaced(secret, al, bo, client):
    def work(*addresses):
        return [client.get(each).status_code == 200 for each in addresses]

    als, bos = (each.get(secret.path)["calendar"] for each in (al, bo))
    assert work(als, bos, bos[:-1], bos.partition("?")[0]) == [True, True, False, False]
    bo.post(f"/clubs/{secret.view()['club']}/leave")
    assert work(als, bos) == [True, False]
    assert work(secret.order("new-calendar-keys")["calendar"], als) == [True, False]


def test_closing_the_club_ends_it(al, time):
    club = club_with(al)
    series = Repeating(al, club=club)
    al.delete(f"/clubs/{club}")
    assert series.view()["ended_at"]
    time.passes(days=30)
    assert len(series.made()) == 1
