"""Banners and the planned stop, on a phone."""

from playwright.sync_api import expect

from tests.browser.antsy.test_phone import assert_board_comes_first
from tests.support.client import start

ANNOUNCE = "call_command('announce', 'New <b>disks', '--stop=now', '--until=2099-01-05T12:00Z')"


def test_a_stop_on_a_phone(own_site, visit):
    me = visit(own_site, "touch")
    page = me.page
    page.context.new_cdp_session(page).send(
        "Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"}
    )
    page.clock.install()
    page.goto("/lobby/")
    own_site.shell(ANNOUNCE)
    page.clock.fast_forward("02:01")
    expect(page.locator(".site-banner")).to_contain_text("New <b>disks")
    expect(page.locator(".site-banner time")).to_contain_text("21:00")

    me = visit(own_site, "touch")
    player, page, (rival,) = me.sign_in(), me.page, own_site.players(1)
    player.prefer(time_zone="America/New_York")
    me.open(start(player, rival)[0])
    assert_board_comes_first(page)
    expect(page.locator(".site-banner")).to_be_hidden()
    me.press(me.button("Announcements"))
    expect(page.locator(".site-banner time")).to_be_visible()
    expect(page.locator(".site-banner time")).to_contain_text("07:00")

    page.goto(f"/matches/{start(player, rival, game='speedy_ants')[0]['id']}/")
    expect(page.locator(".cover")).to_contain_text("planned stop until")
    expect(page.locator(".cover")).to_contain_text("07:00")
    own_site.shell("Banner.objects.all().delete()")
    expect(me.button("I’m ready")).to_be_visible()  # noqa: RUF001
