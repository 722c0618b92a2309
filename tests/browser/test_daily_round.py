"""Several matches and other people, through the pages."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import WHOLE_BROWSERS
from tests.support.client import start_with_turn_of
from tests.support.site import wait_for


def test_from_an_invitation_through_every_turn_that_waits(site, visit):
    me = visit(site, "touch")
    api, page, (rival,) = me.sign_in(), me.page, site.players(1)
    page.goto("/matches/")
    wait_for(lambda: api.get("/me/preferences")["time_zone"])
    invitation = rival.create(invite=[me.name])
    expect(page.locator("[data-count=unread]")).to_have_text("1")
    me.press(me.button("Decline"))
    wait_for(lambda: rival.view(invitation)["ended_by"] == "declined")

    later, sooner = (start_with_turn_of(api, rival, turn_seconds=s) for s in (86400, 3600))
    expect(page).to_have_title(re.compile(r"^\(2\) My matches"))
    me.press(page.get_by_role("link", name="Play the next"))
    expect(page).to_have_url(re.compile(sooner["id"]))
    me.unfold("more"), me.press(page.get_by_label("My notes"))
    wait_for(lambda: api.get("/me/counts") == {"my_turn": 2, "unread": 1, "table": None})
    page.get_by_label("My notes").fill("u r digging")
    me.press("[data-tab=more]"), me.play(sooner, sooner["legal_steps"][:1])
    wait_for(lambda: api.get(f"/matches/{sooner['id']}/note")["text"] == "u r digging")
    me.press(page.get_by_role("link", name="Next match (1 waiting)"))
    expect(page).to_have_url(re.compile(later["id"]))
    me.play(later, later["legal_steps"][:1])
    expect(page).to_have_title(re.compile(f"^{rival.name} to move"))
    deadline = rival.view(later)["deadline"]
    me.unfold("players"), me.press(me.button("Give 1 day more"))
    wait_for(lambda: rival.view(later)["deadline"] > deadline)


def test_quick_pairing_offers_a_near_match(site, visit):
    me = visit(site, "touch")
    api, page, (rival,) = me.sign_in(), me.page, site.players(1)
    page.goto("/")
    page.get_by_label("Rated").uncheck()
    theirs = rival.post("/quick-play", {"game": "antsy", "turn_seconds": 86000})
    page.evaluate("dispatchEvent(new Event('counts'))")
    expect(me.button(f"Play {rival.name}")).to_be_visible()
    me.press(me.button(re.compile("^Daily")))
    expect(page.get_by_role("heading", name="A near match is waiting")).to_be_visible()
    mine = api.view({"id": page.url.split("/")[-2]})
    assert (mine["turn_seconds"], mine["bank_seconds"], mine["rated"]) == (86400, 259200, False)
    me.press(me.button(f"Play {rival.name}"))
    expect(page).to_have_url(re.compile(theirs["id"]))
    assert (api.view(theirs)["status"], api.view(mine)["status"]) == ("active", "aborted")


def test_chatting_blocking_and_leaving(site, visit):
    me = visit(site)
    api, page, (rival,) = me.sign_in(), me.page, site.players(1)
    match = start_with_turn_of(rival, api)
    me.open(match)
    page.get_by_label("Message").fill("Good luck")
    page.keyboard.press("Enter")
    wait_for(lambda: rival.heard(match) == ["Good luck"])
    rival.say(match, "<img src=x> You will need it")
    expect(page.locator(".said")).to_contain_text("<img src=x> You will need it")
    me.press(".said .flag"), me.press(me.button("Report")), me.press(me.button("Send the report"))
    me.press(me.button("Close")), me.press(me.button("Block"))
    expect(page.locator(".said li")).to_have_count(1)
    rival.say(match, "Hello?", 403)

    page.goto("/accounts/data/")
    with page.expect_download() as download:
        me.press(me.button("Download my data"))
    assert json.loads(download.value.path().read_text())["reports"][0]["player"] == rival.name
    page.get_by_label("Type your name").fill(me.name)
    page.get_by_label("Password").fill("tunnel-vision")
    me.press(me.button("Delete my account"))
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert rival.view(match)["ended_by"] == "resign"


@pytest.mark.parametrize("chromium", [WHOLE_BROWSERS], ids=["whole"], indirect=True)
def test_the_site_installs_and_its_worker_shows_a_push(site, visit):
    me = visit(site)
    me.sign_in()
    page = me.page
    page.goto("/lobby/")
    page.context.grant_permissions(["notifications"])
    tools = page.context.new_cdp_session(page)
    problems = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}

    workers = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    page.evaluate("navigator.serviceWorker.ready")
    tools.send("ServiceWorker.enable")
    shown = "async () => (await (await navigator.serviceWorker.ready).getNotifications())[0]?.body"
    wait_for(lambda: page.evaluate("true") and workers)
    data = json.dumps({"title": "Antsite", "body": "Your turn", "path": "/matches/", "tag": "a"})
    push = {"origin": site.url, "registrationId": workers[0]["registrationId"], "data": data}
    assert (
        wait_for(
            lambda: tools.send("ServiceWorker.deliverPushMessage", push) or page.evaluate(shown)
        )
        == "Your turn"
    )
