"""Countdowns on a device whose own clock is wrong."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.client import start_with_turn_of

DAY = timedelta(days=1)


@pytest.fixture
def watching(site, visit):
    match = start_with_turn_of(*site.players(2), turn_seconds=3 * 86400)
    return visit(site, "touch").page, f"/matches/{match['id']}/"


def test_a_turns_clock_is_the_servers_even_when_the_devices_is_reset(watching):
    page, path = watching
    page.clock.install(time=datetime.now(UTC) - DAY)
    page.goto(path)
    assert "3 days left" in page.locator(".status").inner_text()

    with page.expect_response(lambda response: response.request.method == "HEAD"):
        page.clock.set_system_time(datetime.now(UTC) + 2 * DAY)
    page.evaluate("dispatchEvent(new Event('counts'))")  # draws it again
    expect(page.locator(".status")).to_contain_text("3 days left")


def test_a_stored_copy_of_the_page_does_not_bring_its_time_along(watching):
    page, path = watching

    def a_day_old(route):
        response, then = route.fetch(), (datetime.now(UTC) - DAY).isoformat()
        body, changes = re.subn(r'"now": "[^"]+"', f'"now": "{then}"', response.text())
        assert changes == 1
        route.fulfill(response=response, body=body)

    page.route(f"**{path}", a_day_old)
    page.goto(path)
    expect(page.locator(".status")).to_contain_text("3 days left")


def test_a_races_ready_check_is_the_servers(site, visit):
    host, rival = site.players(2)
    match = rival.join(host.create(game="speedy_ants", seats=2))
    page = visit(site).page
    page.clock.install(time=datetime.now(UTC) - DAY)
    page.goto(f"/matches/{match['id']}/")
    expect(page.locator(".cover .buttons")).to_have_text(re.compile(r"^\s*[1-9]\d? s left\s*$"))
