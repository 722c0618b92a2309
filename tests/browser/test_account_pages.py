"""Getting round the account's pages."""

from playwright.sync_api import expect


def test_on_a_phone_the_account_page_leads_to_the_others(site, visit):
    me = visit(site, "touch")
    me.sign_in(), me.page.goto("/accounts/")
    tabs = me.page.get_by_role("navigation", name="Account").get_by_role("link")
    me.press(tabs.filter(has_text="Devices"))
    expect(tabs).to_have_text(["Account", "Devices"])
    me.press(tabs.first)
    expect(tabs.filter(has_text="Webhooks")).to_be_visible()
