import json
import re

from playwright.sync_api import expect

from tests.browser.devices import HOME_NETWORK_NAME
from tests.speedy_ants.support.racer import target
from tests.support.site import RemotePlayer, running_site, wait_for

HAS_GRABBED = "async ({id}) => (await (await fetch(`/api/v1/matches/${id}`)).json()).state.grabbed"


def match_on(visitor):
    visitor.page.wait_for_url("**/matches/*/")
    return {"id": visitor.page.url.split("/")[-2]}


def next_race(api, match, after, *visitors):
    """The state once a later round is on every screen, or None if the match is over."""

    def moved_on():
        state = api.view(match)["state"]
        return (state["phase"] == "over" or (state["ant"] and state["round"] > after)) and state

    state = wait_for(moved_on)
    for visitor in visitors if state["ant"] else ():
        expect(visitor.page.locator("main")).to_have_attribute("data-round", str(state["round"]))
        visitor.page.evaluate("new Promise(requestAnimationFrame)")
    return state if state["ant"] else None


def grab_by_arrows(page, state, card):
    def cell(index):
        return 2 * (index // 11) + (index % 11 >= 6), index % 11 % 6

    def here():
        return cell(state["anthill"].index(int(page.evaluate("document.activeElement.ariaLabel"))))

    for axis, keys in enumerate([("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight")]):
        steps = cell(state["anthill"].index(card))[axis] - here()[axis]
        for _ in range(abs(steps)):
            page.keyboard.press(keys[steps > 0])
    page.keyboard.press("Enter")


def assert_fits_and_can_be_hit(page):
    size = page.viewport_size
    assert page.evaluate("document.documentElement.scrollHeight") <= size["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    boxes = page.locator(".spot").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
    assert len(boxes) == 39
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["left"] < box["right"] <= size["width"]
        assert box["bottom"] <= size["height"]


def test_a_laptop_and_a_guests_phone_play_a_whole_match_on_a_home_network(tmp_path, visit):
    with running_site(tmp_path, "--host", "0.0.0.0") as site:
        host, phone = visit(site, "keyboard"), visit(site, "touch")
        api = host.sign_up()
        match = api.create(game="speedy_ants", seats=6, private=True, options={"pause_ms": 200})
        host.page.goto(f"/matches/{match['id']}/")
        phone.page.goto(f"http://{HOME_NETWORK_NAME}:{site.port}/matches/{match['id']}/")
        assert phone.page.evaluate("isSecureContext") is False
        phone.page.get_by_label("Your nickname").fill("Zoë")
        phone.press(phone.button("Join"))
        host.press(host.button("Start with 2 players"))
        for visitor in (host, phone):
            expect(visitor.page.get_by_role("img", name="Good connection")).to_have_count(2)
            visitor.press(visitor.button("I\u2019m ready"))

        state = next_race(api, match, 0, host, phone)
        assert_fits_and_can_be_hit(phone.page)
        phone.page.locator(f'[data-card="{target(state) + 1}"]').hover()
        phone.page.mouse.down()  # and not up
        expect(phone.page.locator(".picked")).to_have_text(str(target(state) + 1))
        wait_for(lambda: phone.page.evaluate(HAS_GRABBED, match))
        phone.page.reload()
        expect(phone.page.locator(".picked")).to_have_text(str(target(state) + 1))
        phone.press(f'[data-card="{target(state)}"]')  # no second grab
        while state:
            if state["round"] < 3:
                grab_by_arrows(host.page, state, target(state))
            else:
                phone.page.locator(f'[data-card="{target(state)}"]').tap()
            state = next_race(api, match, state["round"], host, phone)

        history, end = api.history(match), api.view(match)
        assert [grab["right"] for grab in history[0]["grabs"]] == [False, True]
        assert [entry["winner"] == end["you"] for entry in history[:3]] == [True, True, False]
        expect(phone.page.get_by_role("heading", name="You won!")).to_be_visible()
        expect(host.page.get_by_role("heading", name="Zoë won")).to_be_visible()

        with phone.page.expect_download() as saving:
            phone.press(phone.page.get_by_role("link", name="Download the record"))
        assert saving.value.suggested_filename == f"antsite-{match['id']}.json"

        host.press(host.button("Replay"))
        ant, took = history[0]["ant"]["value"], history[0]["grabs"][1]["reaction_ms"]
        expect(host.page.locator(".caption")).to_contain_text(f"{ant} + 0 = {ant}")
        expect(host.page.locator(".caption")).to_contain_text(f"You won in {took:,} ms")
        host.press(host.button("Result"))
        phone.press(phone.button("Rematch"))
        host.press(host.button("Join the rematch"))
        expect(phone.button("I\u2019m ready")).to_be_visible()

        phone.page.goto(f"http://{HOME_NETWORK_NAME}:{site.port}/accounts/signup/")
        phone.fill_in_sign_up()
        assert phone.name in [player["username"] for player in api.view(match)["players"]]


def test_a_screen_reader_user_hears_the_ant_and_types_the_card(site, visit):
    visitor = visit(site, "keyboard")
    visitor.page.goto("/speedy-ants/")
    visitor.page.get_by_label("Your nickname").fill("Listener")
    visitor.press(visitor.page.get_by_label("Let me type"))
    visitor.press(visitor.button("Practise"))
    match, api = match_on(visitor), RemotePlayer(site)
    expect(visitor.page.locator("main")).to_have_attribute("data-phase", "ready")
    visitor.press(visitor.button("Sound"))
    visitor.page.reload()
    expect(visitor.button("Sound")).to_have_attribute("aria-pressed", "false")
    visitor.press(visitor.button("I\u2019m ready"))

    ant = next_race(api, match, 0, visitor)["ant"]
    spoken = f"{ant['value']}, {ant['colour'].replace('_', ' ')}. None won."
    expect(visitor.page.locator("#announcer")).to_have_text(spoken)
    visitor.page.keyboard.type(f" {ant['value']}\n")
    assert wait_for(lambda: api.history(match))[0]["grabs"][0]["right"]


def test_quick_play_offers_a_bot_and_the_page_catches_up_after_a_cut(own_site, visit):
    visitor, api = visit(own_site, "touch"), RemotePlayer(own_site)
    visitor.page.goto("/speedy-ants/")
    visitor.page.get_by_label("Your nickname").fill("Lonely")
    visitor.press(visitor.button("Find players"))
    match = match_on(visitor)
    visitor.press(visitor.button("Easy bot"))
    visitor.press(visitor.button("I\u2019m ready"))
    cut_in = next_race(api, match, 0, visitor)["round"]

    own_site.kill()
    expect(visitor.page.get_by_role("heading", name="Reconnecting")).to_be_visible()
    own_site.start()
    state = next_race(api, match, cut_in, visitor)
    expect(visitor.page.locator(".stage .ant-card")).to_have_text(str(state["ant"]["value"]))
    expect(visitor.page.locator(".face")).to_have_text([str(card) for card in state["anthill"]])
    visitor.press(visitor.button("Resign"))
    visitor.press(visitor.page.get_by_role("dialog").get_by_role("button", name="Resign"))
    expect(visitor.page.get_by_role("heading", name=re.compile("Bot won"))).to_be_visible()


def test_the_page_says_why_a_table_waits_and_why_a_round_is_void(site, visit):
    visitor, sockets = visit(site, "touch"), []
    match, page = visitor.sign_in().create(game="speedy_ants", bots=["easy"]), visitor.page

    def show(words, **state):
        match.update(version=match["version"] + 100, deadline=None, state=match["state"] | state)
        sockets[-1].send(json.dumps({"type": "snapshot", "match": match}))
        expect(page.locator("main")).to_contain_text(words)
        expect(page.locator("#announcer")).to_contain_text(words)
        assert_fits_and_can_be_hit(page)

    page.route_web_socket("**/ws/matches/*", lambda s: sockets.append(s) or s.connect_to_server())
    page.goto(f"/matches/{match['id']}/")
    expect(page.get_by_role("img", name="connection").first).to_be_visible()
    show("starts by itself", phase="queued", ready=[0, 1])
    verdict = {"round": 1, "ant": {"value": 16, "colour": "orange"}, "targets": [16, 16]}
    verdict |= {"winner": None, "grabs": [], "margin_ms": None, "returned": True, "void": True}
    show("could not time it fairly", phase="pause", round=1, verdict=verdict)
