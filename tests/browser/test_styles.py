"""What the pages do by hand, because a supported browser has no CSS for it."""

import pytest
from playwright.sync_api import expect

LIGHT, DARK = "rgb(243, 228, 201)", "rgb(28, 20, 15)"


@pytest.mark.parametrize(
    ("system", "first", "then"), [("light", LIGHT, DARK), ("dark", DARK, LIGHT)]
)
def test_the_theme_follows_the_system_until_it_is_switched(site, visit, system, first, then):
    me = visit(site)
    me.page.emulate_media(color_scheme=system)
    me.page.goto("/")
    expect(me.page.locator("body")).to_have_css("background-color", first)
    me.press(".theme")
    expect(me.page.locator("body")).to_have_css("background-color", then)


def test_a_form_shows_only_the_fields_that_its_choices_need(site, visit):
    me = visit(site)
    me.sign_in()
    for path, choice, field, is_shown in [
        ("/matches/new/", "[name=bots][value='1']", "[name=bot_level]", True),
        ("/matches/new/", "[name=private]", "[name=min_rating]", False),
        ("/matches/new/", "[value=custom]", "[name=bank_seconds]", True),
        ("/tournaments/new/", "[value=round_robin]", "[name=table_size]", False),
        ("/tournaments/new/", "[value=speedy_ants]", "[name=table_size][value='6']", True),
    ]:
        me.page.goto(path)
        expect(me.page.locator(field).first).to_be_visible(visible=not is_shown)
        me.press(choice)
        expect(me.page.locator(field).first).to_be_visible(visible=is_shown)
