"""The board comes first on a phone."""

from dataclasses import replace

from playwright.sync_api import expect

from games.antsy.rules.ruleset import ANTSY_2, Rondel
from games.antsy.rules.tiles import Tile
from tests.antsy.support.advice import advised_steps, play_on
from tests.antsy.support.positions import position, tiles
from tests.support.client import start

NOTHING_OVER = """(board) => {
    const { x, y, width, height } = board.getBoundingClientRect();
    const parts = [0.02, 0.1, 0.5, 0.9, 0.98];
    return parts.every((across) => parts.every((down) =>
        board.contains(document.elementFromPoint(x + across * width, y + down * height))));
}"""
SQUEEZED = """() => [...document.querySelectorAll(".dock, .dock > :not(.swaps)")]
    .filter((part) => part.scrollHeight > part.clientHeight + 2).map((part) => part.className)"""
NEIGHBOURS = """
    . ├  ─  .
    # ^0 #  F
    # #  >1 ┤
    # #  #  .
"""
ARRIVALS = """() => document.getAnimations()
    .filter(({ effect }) => effect.target.matches(".laid") && effect.getTiming().delay)
    .sort((a, b) => a.effect.getTiming().delay - b.effect.getTiming().delay)
    .map(({ effect }) => effect.target.dataset.at)"""


def assert_board_comes_first(page):
    screen, board = page.viewport_size, page.locator(".board")
    box = board.bounding_box()
    if screen["width"] < screen["height"]:
        assert box["width"] == screen["width"]
        assert box["height"] >= screen["height"] / 2
    else:
        assert box["height"] == screen["height"]
    assert board.evaluate(NOTHING_OVER)
    assert page.evaluate("document.documentElement.scrollHeight") == screen["height"]
    for control in page.locator(".held, button.offer, [data-do=confirm]").all():
        expect(control).to_be_in_viewport(ratio=0.95)


def test_late_in_a_match_of_four(site, visit):
    me = visit(site, "touch")
    player, page = me.sign_in(), me.page
    match, seated = start(player, *site.players(3))
    match = player.view(play_on(match, seated, 24 + seated.index(player)))
    me.open(match)
    for size in ({"width": 640, "height": 360}, {"width": 360, "height": 640}):
        page.set_viewport_size(size)
        assert_board_comes_first(page)
    for laid in page.locator(".laid").all():
        expect(laid).to_be_in_viewport()
    expect(page.locator(".player").first).to_be_hidden()
    me.unfold("players")
    expect(page.locator(".player").first).to_be_in_viewport()
    me.press("[data-tab=players]")
    for step in advised_steps(match):
        me.take(step)
        assert_board_comes_first(page)


def test_the_longest_offers_fit_and_no_sheet_covers_the_result(sit, opponent):
    start = position(hand="curve straight curve", rondel=Rondel("dig", "forage", "dig"))
    start = replace(start, table=replace(start.table, ruleset=ANTSY_2))
    me, match = sit(start, segment=None, by="touch")
    expect(me.page.locator("button.offer")).to_have_count(5)
    assert_board_comes_first(me.page)
    me.unfold("players"), opponent.resign(match)
    expect(me.page.locator(".result")).to_be_in_viewport()


def test_salvage_fits_with_every_kind_in_the_discards(sit):
    start = position(NEIGHBOURS, "curve invasion", discards=tuple(Tile))
    me, _ = sit(replace(start, table=replace(start.table, ruleset=ANTSY_2)), "salvage", by="touch")
    me.take({"do": "move_bug", "to": "salvage"}), me.press("button.held[data-tile=curve]")
    expect(me.page.locator(".swaps button").last).to_be_in_viewport(ratio=0.95)
    assert me.page.evaluate(SQUEEZED) == []
    me.press("button.held[data-tile=invasion]")
    expect(me.page.locator(".prompt")).to_have_text("Choose what to do with the invasion.")
    expect(me.page.locator("[data-do=invade]")).to_be_in_viewport(ratio=1)
    assert me.page.evaluate(SQUEEZED) == []


def test_a_cell_to_tap_is_large_enough_however_far_the_colony_reaches(sit):
    me, _ = sit(position("│\n" * 14 + "^0", "curve"), by="touch")
    me.take({"do": "move_bug", "to": "dig"}), me.press("button.held")
    target = me.page.locator(".target > rect")
    expect(target).to_be_in_viewport(ratio=1)
    assert target.bounding_box()["width"] >= 36


def test_a_cell_out_of_sight_is_reached_by_dragging(sit):
    me, match = sit(position("│\n" * 14 + "├\n^0", "curve"), by="touch")
    me.take(dig := {"do": "move_bug", "to": "dig"})
    steps = me.api.preview(match, [dig])["legal_steps"]
    lays = {(step["x"], step["y"]): step for step in steps if step["do"] == "lay"}
    for lay in lays.values():
        me.take(lay)
        expect(me.page.locator(f'.laid[data-at="{lay["x"]},{lay["y"]}"]')).to_be_in_viewport()
        me.press(me.button("Undo"))
    assert len(lays) == 2


def test_the_opponents_turn_plays_out_in_order(sit, opponent):
    me, match = sit(position().with_hand(1, tiles("straight straight")))
    me.page.emulate_media(reduced_motion="no-preference")
    me.page.context.new_cdp_session(me.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    me.api.play(match, [{"do": "move_bug", "to": "salvage"}])
    lays = [{"do": "lay", "tile": "straight", "x": 0, "y": y, "openings": "NS"} for y in (2, 3)]
    opponent.play(opponent.view(match), [{"do": "move_bug", "to": "dig"}, *lays])
    expect(me.page.locator(".latest")).to_contain_text("laid 2 tiles")
    assert me.page.evaluate(ARRIVALS) == ["0,2", "0,3"]
    me.take(me.api.view(match)["legal_steps"][0])
    assert me.page.evaluate(ARRIVALS) == []
