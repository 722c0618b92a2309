"""Challenging a bot that is online."""

from tests.runner.conftest import bot_and_owner


def test_the_lobbys_button_leads_to_a_match(site, visit):
    (bot, _), me = bot_and_owner(site), visit(site, "touch")
    me.sign_in()
    bot.put("/me/presence", {"game": "antsy"})
    # It stays online however long this takes.
    site.shell("Presence.objects.update(online_until='2999-01-01T00:00Z')")
    me.page.goto("/lobby/")
    me.press(me.button(f"Challenge {bot.name}"))
    me.page.wait_for_url("**/matches/*/")
    (table,) = bot.get("/matches?invited=true")["results"]
    assert table["id"] in me.page.url
    me.expect_to_show(bot.join(table))
