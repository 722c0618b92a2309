"""The board's controls, on positions set up for them."""

import pytest
from playwright.sync_api import expect

from tests.antsy.support.positions import position
from tests.antsy.support.scenes import INFECTED, RAIDED, RAIDING, RIVAL, neighbours
from tests.support.client import start_past_setup

DIG = {"do": "move_bug", "to": "dig"}


RARE_STEPS = [
    (position(RIVAL, "poison"), "sabotage", {"do": "harm", "tile": "poison", "x": -1, "y": 3}),
    (
        position(INFECTED, "three_way"),
        "repair",
        {
            "do": "repair",
            "tile": "three_way",
            "x": 0,
            "y": -2,
            "openings": "NSW",
            "infect": {"x": 0, "y": 2},
        },
    ),
    (neighbours("A", "E"), "sabotage", {"do": "invade", "seat": 1}),
    (neighbours("E", "A", "collapse", invasions=RAIDED), "repair", {"do": "repel", "seat": 1}),
    (neighbours("A", "E", invasions=RAIDING), None, {"do": "raid", "x": 3, "y": 0}),
    (position(), "decree", {"do": "forbid", "segment": "salvage"}),
    (position("E\n^0"), "rebuild", {"do": "dig_out", "x": 0, "y": -2}),
    (
        position(hand="curve", discards=("poison", "worker_dorms")),
        "salvage",
        {"do": "salvage", "tile": "worker_dorms", "give": "curve"},
    ),
]


@pytest.mark.parametrize(
    ("start", "segment", "step"), RARE_STEPS, ids=[case[2]["do"] for case in RARE_STEPS]
)
def test_every_rarer_step_can_be_played_by_keyboard(sit, start, segment, step):
    visitor, match = sit(start, segment, "keyboard")
    steps = [{"do": "move_bug", "to": segment}, step] if segment else [step]
    visitor.play(match, steps)
    assert visitor.api.history(match)[-1]["steps"] == steps


def test_it_warns_before_a_wasted_turn_or_closing_early_and_undoes(sit):
    visitor, match = sit(position(hand="egg_chamber"))
    page = visitor.page
    lay = {"do": "lay", "tile": "egg_chamber", "x": 0, "y": -2, "openings": "S"}
    for step, left, warning in [
        (DIG, "lay \u00d73", "none of its actions"),
        (lay, "lay \u00d72", "closes your colony"),
    ]:
        visitor.take(step)
        expect(page.locator(".allowance")).to_contain_text(left)
        visitor.press(visitor.button("Confirm turn"))
        expect(page.get_by_role("dialog")).to_contain_text(warning)
        visitor.press(visitor.button("Go back"))
    expect(page.get_by_role("img", name="Egg chamber: built")).to_be_visible()
    visitor.press(visitor.button("Undo"))
    expect(page.locator(".laid")).to_have_count(0)
    assert visitor.api.view(match) == match


def test_the_board_pans_and_pinches_by_touch(sit):
    visitor, _ = sit(position(RIVAL), by="touch")
    touchscreen = visitor.page.context.new_cdp_session(visitor.page)

    def view_after(*gesture):
        for kind, xs in zip(["touchStart", "touchMove", "touchEnd"], [*gesture, []], strict=True):
            points = [{"x": x, "y": 200, "id": finger} for finger, x in enumerate(xs)]
            touchscreen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        visitor.page.evaluate("new Promise(requestAnimationFrame)")
        left, _, width, _ = map(
            float, visitor.page.locator(".board").get_attribute("viewBox").split()
        )
        return left, width

    left, width = view_after([100], [100])
    assert view_after([100], [190]) == pytest.approx((left - width / 4, width))
    assert view_after([130, 190], [100, 220])[1] == pytest.approx(width / 2)


def test_a_page_catches_up_with_what_it_missed_while_cut_off(sit, opponent):
    sockets = []

    def deaf_first_socket(socket):
        sockets.append(socket)
        if len(sockets) > 1:
            socket.connect_to_server()

    visitor, match = sit(
        position(RIVAL),
        before_opening=lambda page: page.route_web_socket("**/ws/**", deaf_first_socket),
    )
    visitor.page.route(
        "**/api/v1/matches/*", lambda route: route.abort()
    )  # only the socket can help
    visitor.api.idle(match)
    match = opponent.idle(match)
    expect(visitor.page.locator("main")).to_have_attribute("data-turn", "2")
    sockets[0].close()
    visitor.expect_to_show(match)
    expect(visitor.page.locator(".news > .log")).to_contain_text(f"{opponent.name} chose")


def test_a_turn_that_could_not_be_sent_is_kept(sit):
    visitor, match = sit(position(hand="curve"))
    steps = [DIG, {"do": "lay", "tile": "curve", "x": 0, "y": -2, "openings": "SW"}]
    for step in steps:
        visitor.take(step)
    visitor.page.route("**/turns", lambda route: route.abort(), times=1)
    visitor.press(visitor.button("Confirm turn"))
    expect(visitor.page.locator(".prompt")).to_contain_text("Nothing is lost")
    visitor.press(visitor.button("Confirm turn"))
    assert visitor.api.history(match)[-1]["steps"] == steps


def test_resigning_asks_first(sit):
    visitor, match = sit(position())
    visitor.press(visitor.button("Resign"))
    assert visitor.api.view(match)["status"] == "active"
    visitor.press(visitor.page.get_by_role("dialog").get_by_role("button", name="Resign"))
    expect(visitor.page.locator(".prompt")).to_have_text("You resigned.")


def test_confirming_a_half_made_step_asks_first(sit):
    visitor, _ = sit(position(INFECTED, "three_way curve"), "repair")
    visitor.take({"do": "move_bug", "to": "repair"})
    visitor.take({"do": "lay", "tile": "curve", "x": 0, "y": -3, "openings": "ES"})
    visitor.take({"do": "repair", "tile": "three_way", "x": 0, "y": -2})
    visitor.press(visitor.button("Confirm turn"))
    expect(visitor.page.get_by_role("dialog")).to_contain_text("not finished it")


def test_a_player_is_told_that_a_rival_has_finished(site, sit):
    visitor, match = sit(position(finished=(1,)))
    finished = [{"type": "finished", "place": 1}]
    site.shell(f"Turn.objects.filter(match={match['id']!r}, number=1).update(effects={finished})")
    visitor.open(match)
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("Your last turn")
    expect(visitor.page.locator(".news > .log")).to_contain_text("finished the colony")


def test_a_player_is_told_when_a_resignation_restarts_their_turn(site, visit):
    visitor = visit(site)
    player, others = visitor.sign_in(), site.players(2)
    while (started := start_past_setup(player, *others))[1][0] is not player:
        pass
    match = started[0]
    visitor.open(match)
    visitor.take(match["legal_steps"][0])
    others[0].resign(match)
    expect(visitor.page.locator(".news > .log")).to_contain_text("resigned")
    assert "starts again" in visitor.page.locator(".prompt").inner_text()
