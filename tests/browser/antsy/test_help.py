"""Help at the board: why a tile will not go somewhere, and hints."""

from playwright.sync_api import expect

from tests.antsy.support.positions import position
from tests.antsy.support.scenes import COLONIES, RAIDING, neighbours
from tests.support.client import against_bots

START = position(COLONIES, "four_way straight poison")


def tap_cell(visitor, x, y):
    spot = visitor.page.locator(".board").evaluate(
        """(board, [x, y]) => new DOMPoint(x * 100, y * 100)
            .matrixTransform(board.getScreenCTM()).toJSON()""",
        [x, y],
    )
    visitor.page.touchscreen.tap(spot["x"], spot["y"])


def test_tapping_the_wrong_space_says_why(sit):
    visitor, _ = sit(START, "sabotage", "touch")
    expect(visitor.button("Hint")).to_have_count(0)  # the opponent is a person
    for segment, control, cell, words in [
        ("sabotage", "[data-tile=straight]", (0, 0), "cannot be laid on the mat"),
        ("sabotage", "[data-tile=poison]", (0, 2), "Poison goes on a chamber"),
        ("rebuild", "[data-tile=straight]", (-1, -2), "However you turn the straight"),
        ("rebuild", "[data-do=dig_out]", (-1, -2), "must be repaired"),
    ]:
        visitor.take({"do": "move_bug", "to": segment})
        visitor.press(control)
        tap_cell(visitor, *cell)
        expect(visitor.page.locator(".prompt")).to_contain_text(words)
        expect(visitor.page.locator(".refused")).to_have_count(1)
        for _ in range(2):  # the choice, then the segment
            visitor.press(visitor.button("Undo"))
        expect(visitor.page.locator(".refused")).to_have_count(0)


def test_the_keyboard_walks_to_a_space_and_asks(sit):
    visitor, _ = sit(neighbours("A", "E", invasions=RAIDING), by="keyboard")
    page = visitor.page
    visitor.press("[data-do=raid]")
    page.keyboard.press("w")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Raid a face-up")
    x, y = map(int, page.locator(".cursor").get_attribute("transform")[10:-1].split())
    for key, distance in [("ArrowRight", 300 - x), ("ArrowDown", -y)]:
        for _ in range(distance // 100):
            page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Raided")


def test_a_hint_can_be_dismissed_or_played(site, visit):
    visitor = visit(site, "keyboard")
    player, page = visitor.sign_in(), visitor.page
    match = against_bots(player)
    visitor.open(match)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(visitor.button("Hint")).to_be_in_viewport(ratio=1)  # beside the clock
    for turn in (0, 2):
        expect(page.locator("main")).to_have_attribute("data-turn", str(turn))
        hint, own = player.get(f"/matches/{match['id']}/hint"), player.view(match)["legal_steps"][0]
        visitor.take(own)
        drafted = page.locator(".dock").inner_text()
        visitor.press(visitor.button("Hint"))
        expect(page.locator(".reasons li")).to_have_text(hint["reasons"])
        expect(page.locator(".laid")).to_have_count(len(hint["state"]["board"]))
        visitor.press(visitor.button("Dismiss"))
        assert page.locator(".dock").inner_text() == drafted
        visitor.press(visitor.button("Hint"))
        visitor.press(visitor.button("Play this turn"))
        assert player.history(match)[turn]["steps"] == hint["steps"]
