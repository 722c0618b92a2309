"""Reviewing an Antsy match in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.antsy.support.advice import advised_steps
from tests.antsy.support.reviews import REGRADE, path_of, short_match
from tests.support.client import start_past_setup
from tests.support.site import wait_for


@pytest.fixture(scope="module")
def blundered(site):
    """A reviewed match whose first seat did nothing, when it could have laid a tile."""
    while True:
        match, (first, second) = start_past_setup(*site.players(2))
        advised = {step["do"] for step in advised_steps(match)}
        first.idle(match), second.idle(match), second.resign(match)
        if "lay" in advised and "dig_out" not in advised:  # or the tile may be gone again
            break
    first.post(path_of(match), expect=202)
    wait_for(lambda: first.get(path_of(match))["status"] == "done")
    site.shell(REGRADE.format(**match))
    return match, first.get(path_of(match))["moments"][0]


def test_the_link_asks_for_a_review_which_fills_in_by_itself(site, visit):
    visitor = visit(site)
    page, me = visitor.page, visitor.sign_in()
    match, _ = short_match(me, *site.players(1), turns=5)
    visitor.open(match)
    held = []
    page.route("**/api/v1/matches/*/review", lambda route: held.append(route), times=1)
    visitor.press(page.get_by_role("link", name="Review"))
    expect(page.get_by_role("progressbar")).to_be_visible()
    wait_for(lambda: page.wait_for_timeout(10) or held)[0].continue_()
    expect(page.get_by_role("heading", name="Turns that mattered")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    expect(page.locator("#announcer")).to_have_text("The review is ready.")

    box = page.locator(".chances > svg").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 6, box["y"] + 20)
    expect(page.locator("#turn")).to_contain_text(re.compile("Turn 1.*settled", re.S))
    expect(page.locator(".laid")).to_have_count(0)
    page.keyboard.press("End")
    visitor.expect_to_show(match)
    slider = page.get_by_role("slider", name="Winning chances by turn")
    expect(slider).to_have_attribute(
        "aria-valuetext", re.compile(r"Turn 6\..* 100%.* 0%.*resigned")
    )
    dashes = page.locator("polyline").evaluate_all(
        "(lines) => lines.map((line) => getComputedStyle(line).strokeDasharray)"
    )
    assert len(set(dashes)) == 2


@pytest.mark.parametrize("by", ["touch", "keyboard"])
def test_a_moment_shows_both_turns_on_the_board(site, visit, blundered, by):
    (match, moment), visitor = blundered, visit(site, by)
    page = visitor.page
    page.goto(f"{path_of(match)}/#0")
    expect(page.locator("#turn")).to_contain_text("The deal")
    visitor.press(page.get_by_role("button", name=re.compile("Turn 3.*Blunder.*30%")))
    expect(page.locator(".holding .tile-picture")).to_have_count(len(moment["before"]["hand"]))
    shown = page.locator(".swing dd").all_inner_texts()
    before, choice, luck, after = (int(text.replace("\N{MINUS SIGN}", "-")[:-1]) for text in shown)
    assert (choice, before + choice + luck) == (-30, after)
    expect(page.locator(".course .legend .seat-0 b")).to_have_text(f"{after}%")
    expect(page.locator(".reasons li")).to_have_text(moment["reasons"])
    expect(page.locator(".laid")).to_have_count(0)
    visitor.press(visitor.button("Better"))
    expect(page.locator(".laid")).to_have_count(len(moment["better"]["state"]["board"]))
    expect(page.locator(".laid").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    visitor.press(visitor.button("Next turn"))
    expect(page.locator("#turn-name")).to_have_text("Turn 4")
    expect(page).to_have_url(re.compile("#4$"))


def test_idling_is_named_and_not_praised(site, visit):
    match, seated = start_past_setup(*site.players(2))
    for player in seated * 6:
        player.idle(match)
    seated[1].resign(match), seated[0].post(path_of(match), expect=202)
    page = visit(site).page
    page.goto(f"{path_of(match)}/")
    expect(page.locator(".moments .note").first).to_contain_text("got little done in")
    expect(page.get_by_text("Well played")).to_have_count(0)


def test_a_visitor_is_asked_to_sign_in_and_a_match_with_no_turns_says_so(site, visit):
    match, (winner, _) = short_match(*site.players(2), turns=2)
    page = visit(site).page
    page.goto(f"{path_of(match)}/")
    expect(page.get_by_role("link", name="Sign in to ask for a review")).to_be_visible()
    winner.post(path_of(match), expect=202)
    page.reload()
    expect(page.get_by_text("ended before there was a turn to judge")).to_be_visible()
