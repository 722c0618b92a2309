"""What a page says when a table or match ends, or a seat is lost."""

from playwright.sync_api import expect

from games.antsy.rules.table import Ending
from games.models import Closure
from games.speedy_ants.rules.table import Ending as RaceEnding
from tests.speedy_ants.support.racer import Racer
from tests.support.client import start_past_setup
from tests.support.site import wait_for

SAID = """async ([antsy, races, closures]) => {
    const modules = ["antsy/history", "speedy_ants/words", "shared/endings"];
    const [{ describeEnding }, { ending }, { siteEnding }] =
        await Promise.all(modules.map((name) => import(`/static/js/${name}.js`)));
    const players = ["al", "bo"].map((username, seat) => ({ id: seat, seat, username }));
    const state = { finished: [0], left: [1], ready: [1], verdict: { ant: { colour: "red" } } };
    const match = (ended_by) => ({ ended_by, players, state, you: null, seats: 2, creator: 0 });
    const history = (kind) => [{ turn: 0, seat: 1, kind, steps: [] }];
    const table = (name, more) => siteEnding({ ...match(name), state: null, ...more }, 1);
    return [
        antsy.map((name) => describeEnding(match(name), history(name))),
        races.map((name) => ending(match(name))),
        closures.map((name) => table(name)),
        closures.map((name) => table(name, { quick: true, players: [] })),
    ];
}"""


def test_every_ending_has_words_of_its_own(site, visit):
    page = visit(site).page
    page.goto("/")
    endings = [[*Ending, *Closure], [*RaceEnding, *Closure], [*Closure, RaceEnding.ABANDONED]]
    for said in page.evaluate(SAID, [list(map(str, names)) for names in endings]):
        assert all(said)
        assert len(set(said)) == len(said)


def test_a_quick_seat_that_is_freed_while_its_phone_is_away(site, visit):
    me, (rival,) = visit(site, "touch"), site.players(1)
    match = me.sign_in().post("/quick-play", {"game": "speedy_ants"})
    me.page.goto(path := f"/matches/{match['id']}/")
    expect(me.button("Stop looking")).to_be_visible()
    me.page.goto("/rules/")
    rival.post("/quick-play", {"game": "speedy_ants"})
    with rival.socket(match) as socket:
        Racer(socket).next("connections")
        wait_for(lambda: rival.post(f"/matches/{match['id']}/start", {"bots": ["easy"]}))
        me.page.goto(path)
        expect(me.page.get_by_text("You were away or offline, so your seat")).to_be_visible()


def test_ways_to_lose_a_place_at_a_table(site, visit):
    me, (host,) = visit(site, "touch"), site.players(1)
    api, note = me.sign_in(), me.page.locator(".waiting .note")
    match = host.create(seats=4, invite=[me.name])
    me.page.goto(f"/matches/{match['id']}/")
    expect(me.button("Decline")).to_be_visible()
    host.delete(f"/matches/{match['id']}/invitations/{me.name}")
    expect(note).to_contain_text("Your invitation was withdrawn")
    me.press(me.button("Take a seat")), me.press(me.button("Leave the table"))
    expect(note).to_have_text("You left the table.")
    api.join(match)
    expect(note).to_have_count(0)
    api.resign(match)
    expect(note).to_contain_text("Your seat was freed")
    host.resign(match)
    expect(me.page.locator(".waiting")).to_contain_text(f"{host.name} cancelled the table.")


def test_leaving_a_match_that_goes_on_and_the_offer_of_a_rematch(site, visit):
    me, watcher, (bo, cy) = visit(site, "touch"), visit(site), site.players(2)
    match, _ = start_past_setup(me.sign_in(), bo, cy)
    for visitor in (me, watcher):
        visitor.open(bo.view(match))
    me.api.resign(match)
    expect(me.page.locator(".prompt")).to_have_text("You resigned. You have left this match.")
    cy.resign(match)
    expect(me.button("Rematch")).to_be_visible()

    again = bo.post(f"/matches/{match['id']}/rematch")
    expect(watcher.page.get_by_role("link", name="Watch the rematch")).to_be_visible()
    me.press(me.button("Join the rematch"))
    me.page.wait_for_url(f"**/matches/{again['id']}/")
    assert me.name in [player["username"] for player in bo.view(again)["players"]]
