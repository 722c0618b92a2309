"""A club evening, from the form to the podium."""

import re

from playwright.sync_api import expect

from tests.support.site import wait_for


def test_an_organiser_and_a_guests_phone(site, visit):
    host, guest = visit(site), visit(site, "touch")
    host.sign_in()
    page = host.page
    page.goto("/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Club night")
    page.get_by_label("Speedy Ants").check()
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("Rated").uncheck()
    expect(page.locator(".length")).to_contain_text("2 rounds. It takes about")
    host.press(host.button("Create the tournament")), host.press(host.button("Play too"))

    guest.page.goto(page.locator("#link").input_value())
    guest.page.get_by_label("Your nickname").fill("Zoë")
    guest.press(guest.button("Join"))
    expect(page.locator(".figures")).to_contain_text("Zoë")
    host.press(host.button("Start now"))
    host.press(page.get_by_role("dialog").get_by_role("button", name="Start now"))

    path = f"/tournaments/{host.api.get('/tournaments?mine=true')['results'][0]['id']}"
    for number in (1, 2):
        rounds = wait_for(lambda n=number: host.api.get(path)["rounds"][n - 1 :])
        match = {"id": rounds[0]["tables"][0]["match"]}
        for visitor in (host, guest):
            expect(visitor.page).to_have_url(re.compile(match["id"]))
        expect(guest.page.get_by_role("heading", name="Ready?").first).to_be_visible()
        host.api.resign(match)
    expect(guest.page.locator(".podium .place-1")).to_contain_text("Zoë")
