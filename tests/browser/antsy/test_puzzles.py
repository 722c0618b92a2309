"""Puzzles, as a visitor with no account."""

import json
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.antsy.support.puzzles import BRINK_SEED, play_to_the_brink

FITS_THE_SCREEN = "document.body.scrollWidth <= 360 && document.body.scrollHeight <= 640"
STORED = "from games.antsy.models import StoredPuzzle as P\n"


def solution_on(visitor):
    shown = visitor.page.locator(".puzzle").get_attribute("data-puzzle")
    script = f"{STORED}import json\nprint(json.dumps(P.objects.get(pk='{shown}').solution))"
    return json.loads(visitor.site.shell(script))


def test_from_the_home_page_to_a_streak_and_on_to_the_run(site, visit):
    visitor = visit(site, "touch")
    page = visitor.page
    page.goto("/")
    shortcuts = page.locator(".shortcuts a")
    expect(shortcuts).to_have_text(["Puzzles", "Daily race", "Clubs"])
    expect(shortcuts.last).to_be_in_viewport()
    visitor.press(shortcuts)
    solution = solution_on(visitor)
    visitor.press("button.offer"), visitor.press(visitor.button("Confirm turn"))
    page.get_by_label("nickname").fill("Newcomer"), visitor.press(visitor.button("Go on"))
    expect(page.locator(".verdict.astray")).to_contain_text("Not quite")
    visitor.press(visitor.button("Try again"))
    for step in solution:
        assert page.evaluate(FITS_THE_SCREEN)
        visitor.take(step)
    visitor.press(visitor.button("Confirm turn"))
    expect(page.locator(".puzzle-menu")).to_contain_text("Streak 1")
    assert page.evaluate(FITS_THE_SCREEN)
    expect(page.locator(".to-share")).to_contain_text("Solved in 2 tries")
    visitor.press(page.get_by_role("link", name="Next puzzle"))
    visitor.press(visitor.button("Give up")), visitor.press(visitor.button("Show a solution"))
    expect(page.locator(".verdict")).to_contain_text("Turns that work")


def test_by_keyboard_to_the_clipboard(site, visit):
    visitor = visit(site, "keyboard")
    page, _ = visitor.page, visitor.sign_in()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/puzzles/run/")
    for step in solution_on(visitor):
        visitor.take(step)
    visitor.press(visitor.button("Confirm turn")), visitor.press(visitor.button("Share"))
    expect(page.locator(".to-share")).to_contain_text("Copied")
    assert "🟩 Solved in 1 try" in page.evaluate("navigator.clipboard.readText()")


def test_a_visitor_far_from_greenwich_gets_their_own_day(site, visit):
    # On another date than UTC's, and an hour or more from its own midnight.
    zone = "Etc/GMT+12" if datetime.now(UTC).hour < 11 else "Etc/GMT-14"
    visitor = visit(site, timezone_id=zone)
    page = visitor.page
    page.goto("/puzzles/", wait_until="commit")
    page.wait_for_url("**/puzzles/?zone=*")
    visitor.press(visitor.button("Give up")), visitor.press(visitor.button("Show a solution"))
    page.get_by_label("nickname").fill("Faraway"), visitor.press(visitor.button("Go on"))
    expect(page.locator(".to-share")).to_contain_text(str(datetime.now(ZoneInfo(zone)).date()))
    assert page.request.get("/api/v1/me/preferences").json()["time_zone"] == zone


def test_a_missed_finish_is_offered_with_the_result(site, visit, opponent):
    visitor = visit(site, "touch")
    players = [visitor.sign_in(), opponent]
    match = opponent.create(seats=2)
    site.shell(f"Match.objects.filter(pk={match['id']!r}).update(seed={BRINK_SEED!r})")
    match = players[0].join(match)
    seated = sorted(players, key=lambda player: player.view(match)["you"])
    match, mover, other, way = play_to_the_brink(match, seated)
    assert mover is players[0]
    visitor.open(mover.idle(match)), other.resign(match)
    visitor.page.locator(".missed-finish").wait_for()
    visitor.press(visitor.page.get_by_role("link", name="You could have finished"))
    visitor.page.locator(".puzzle").wait_for()
    for step in way:
        visitor.take(step)
    visitor.press(visitor.button("Confirm turn"))
    expect(visitor.page.locator(".verdict")).to_contain_text("Solved!")
