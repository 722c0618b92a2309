"""Announcing: by command and in the admin, on pages and in the API."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import User
from antsite.environment import SetupError
from antsite.management.commands import announce as command
from games.actions.pruning import prune
from tests.support.table import LiveTable
from venue.banners import stop_until
from venue.models import Banner

LIST = "/admin/venue/banner/"


@pytest.fixture
def announce(time):
    def run(*args):
        call_command("announce", *args, stdout=(printed := StringIO()))
        return printed.getvalue()

    return run


@pytest.fixture
def staff(client, time):
    client.force_login(User.objects.create_superuser("boss", None, time_zone="Asia/Tokyo"))
    return client


def test_it_is_shown_from_its_start_to_its_end(time, announce, al, browser, stranger):
    def seen():
        listed = [each["text"] for each in stranger.get("/announcements")["results"]]
        assert ("&lt;i&gt;Cup" in browser.get("/lobby/").text) == bool(listed)
        return listed

    al.prefer(time_zone="Asia/Tokyo")
    announce("<i>Cup", "--from", "1h", "--until", "2030-06-03T16:00+02:00")
    assert seen() == []
    time.passes(hours=1)
    assert seen() == ["<i>Cup"]
    assert "Mon 3 Jun, 23:00 JST" in browser.get("/banners/").text
    time.passes(hours=1)
    assert seen() == []
    prune(time.now + timedelta(days=31))
    assert not Banner.objects.exists()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["Hi"], "Give an end"),
        (["Hi", "--until", "2020-01-01T00:00Z"], "still to come"),
        (["Hi", "--until", "2031-01-01T00:00"], "with its offset"),
        (["--until", "1h"], "Give a text"),
        (["x" * 301, "--until", "1h"], "at most 300"),
        (["Hi", "--from", "2h", "--until", "1h"], "before the start"),
        (["--stop", "2h", "--until", "1h"], "must begin while"),
        (["--end", "9" * 30], "no announcement"),
        (["--wait"], "No stop is planned"),
    ],
)
def test_the_command_refuses(announce, args, cause):
    with pytest.raises(SetupError, match=cause):
        announce(*args)
    assert not Banner.objects.exists()


def test_the_command_waits_for_the_last_race(time, announce, al, bo, monkeypatch):
    table, waits = LiveTable.racing(al, bo), []

    def sleep(seconds):
        waits.append(time.passes(seconds=seconds))
        if len(waits) == 5:
            al.resign(table.match)

    monkeypatch.setattr(command.time, "sleep", sleep)
    *_, racing, done = announce("--stop", "now", "--until", "1h", "--wait").splitlines()
    assert (racing, len(waits)) == ("Races under way: 1. Waiting.", 5)
    assert done.startswith("The last race has ended")
    assert announce("--end", str(Banner.objects.get().pk)) == "Nothing is announced.\n"


def test_staff_plan_a_stop_in_their_zone_and_see_the_last_race_end(time, staff, al, bo):
    table = LiveTable.racing(al, bo)
    form = {"starts_at": "2030-06-03T20:00", "stops_at": "2030-06-03T20:30"}
    for wrong in ("", "2030-06-03T20:45", "soon"):
        assert staff.post(f"{LIST}add/", form | {"ends_at": wrong}).context["errors"]
    staff.post(f"{LIST}add/", form | {"ends_at": "2030-06-03T22:00"})
    stop = Banner.objects.get()
    assert (stop.stops_at, stop.ends_at) == (time.now, time.now + timedelta(hours=1))
    assert "1 race is still under way" in staff.get(LIST).text
    assert "Races still under way: 1" in staff.get("/admin/health/").text
    al.resign(table.match)
    assert "The stop is beginning" in staff.get(LIST).text
    time.passes(seconds=3)
    assert "The last race has ended" in staff.get(LIST).text
    staff.post(f"{LIST}{stop.pk}/change/", form | {"ends_at": "2030-06-03T21:00"})
    assert stop_until(time.now) is None
