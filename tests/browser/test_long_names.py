"""No name makes a page wider than a phone, and a surname stays whole."""

from tests.browser.devices import PHONE
from tests.support.client import start_with_turn_of
from tests.support.event import Event
from tests.support.hall import Hall

RENAME = "User.objects.filter(username={!r}).update(username={!r})"


def test_the_widest_names_fit(site, visit):
    me = visit(site, "touch")
    players = (mine, rival, third) = me.sign_in(), *site.players(2)
    for player, last in zip(players, "XYZ", strict=True):
        site.shell(RENAME.format(player.name, name := "W" * 29 + last))
        player.name = name
    mine.put(f"/me/relations/follow/{rival.name}")
    rival.resign(over := start_with_turn_of(mine, rival, rated=True))
    start_with_turn_of(rival, mine), third.create(invite=[mine.name])
    tables = [rival.create(seats=3), third.create(game="speedy_ants", seats=3), over]
    event = Event.started(rival, players, format="round_robin", name="W" * 60)
    paths = [
        *(
            "/",
            "/lobby/",
            "/matches/",
            "/inbox/",
            "/leaderboards/",
            "/tournaments/",
            "/accounts/people/",
        ),
        *("/accounts/", "/players/?q=WWW", f"/players/{rival.name}/"),
        *(f"/players/{mine.name}/", f"/matches/new/?invite={rival.name}"),
        *(f"/matches/{table['id']}/" for table in tables),
        *(f"{event.path}/?tab={tab}" for tab in ("standings", "pairings", "crosstable", "log")),
    ]
    too_wide = {}
    for path in paths:
        assert me.page.goto(path).ok, path
        me.page.locator("h1").first.wait_for(state="attached")
        width = me.page.evaluate("document.documentElement.scrollWidth")
        if width > PHONE["viewport"]["width"]:
            too_wide[path] = width
    assert too_wide == {}
    for player, table in zip((rival, third), tables, strict=False):
        player.post(f"/matches/{table['id']}/resign")


def test_a_surname_stays_whole_in_swiss_standings(site, visit):
    me = visit(site, "touch")
    event = Hall(me.sign_in(), ["Schwarzenberger", "Ben", "Cem", "W" * 30], rounds=2)
    event.order("start")
    me.page.goto(f"{event.path}/?tab=standings")
    table = me.page.locator(".figures")
    lines = table.get_by_text("Schwarzenberger").evaluate("""(name) => {
        const range = new Range();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    }""")
    assert lines == 1
    points = table.get_by_role("columnheader", name="Points").bounding_box()
    assert points["x"] + points["width"] < PHONE["viewport"]["width"]
