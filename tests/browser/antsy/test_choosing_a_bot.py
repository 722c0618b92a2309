from playwright.sync_api import expect


def test_a_guest_finds_each_level_from_the_home_page(site, visit):
    me = visit(site, "touch")
    page = me.page
    page.goto("/")
    me.press(page.get_by_role("link", name="Play a bot"))
    page.get_by_label("Your nickname").fill("Newcomer")
    for level in ("Hard", "Medium", "Easy"):
        me.press(me.button(f"Play: {level} bot"))
        expect(page.locator(".player h2", has_text=f"{level} Bot")).to_be_attached()
        me.unfold("more"), me.press(me.button("Resign"))
        me.press(page.get_by_role("dialog").get_by_role("button", name="Resign"))
        me.press(page.get_by_role("link", name="Choose a bot"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Play Antsy against a bot")
