"""What a result page says besides the places, and the warning of a slow line."""

import pytest
from playwright.sync_api import expect

from tests.support.client import start
from tests.support.event import Event
from tests.support.site import wait_for

HOLD_BACK_FRAMES = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), 350); };
"""


@pytest.mark.parametrize("game", ["antsy", "speedy_ants"])
def test_a_result_page_says_why_it_is_unrated_unplayed_or_corrected(site, visit, game):
    one, other = players = site.players(2)
    page = visit(site, "touch").page
    notes = page.locator(".result-notes")
    _, repeat = (other.resign(start(one, other, game=game, rated=True)[0]) for _ in range(2))
    page.goto(f"/matches/{repeat['id']}/")
    expect(notes).to_contain_text("only the first barely played win")

    event = Event.started(one, players, game=game, rated=True, rounds=1)
    match = event.tables()[0]["match"]
    page.goto(f"/matches/{match}/")
    event.order("end-round")
    expect(notes).to_contain_text("s wins. Not rated: the director ended")
    expect(page.get_by_role("heading", name="Not played").first).to_be_visible()
    wait_for(lambda: event.tables()[0]["places"])
    event.order("correct", match=match, places={other.name: 1, one.name: 2})
    expect(notes).to_contain_text("The director corrected this result.")
    expect(page.locator(".result .winner")).to_contain_text(other.name)


def test_a_slow_line_is_told_of_before_the_start(site, visit):
    racer, (rival,) = visit(site, "touch"), site.players(1)
    racer.sign_in()
    racer.page.add_init_script(HOLD_BACK_FRAMES)
    match = rival.join(racer.api.create(game="speedy_ants"))
    racer.page.goto(f"/matches/{match['id']}/")
    expect(racer.page.locator(".cover")).to_contain_text("Your connection is slow")
