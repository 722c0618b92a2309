"""Pages that other packages draw, under the policy. Any violation fails any browser test."""

from playwright.sync_api import expect

MAKE_STAFF = (
    "from accounts.models import User;"
    "User.objects.filter(username={name!r}).update(is_staff=True, is_superuser=True)"
)


def test_injected_markup_does_nothing_and_is_noticed(site, visit):
    me = visit(site)
    policy = me.page.goto("/rules/").headers["content-security-policy"]
    assert "unsafe" not in policy
    markup = '<p id="in" style="display: none"><img src="/none" onerror="window.ran = true">x</p>'
    with me.page.expect_console_message(lambda message: "script-src" in message.text):
        me.page.evaluate(
            "(markup) => document.body.insertAdjacentHTML('beforeend', markup)", markup
        )
    expect(me.page.locator("#in")).to_be_visible()
    assert me.page.evaluate("window.ran") is None
    assert all(kind in str(me.policy_violations) for kind in ("script-src", "style-src"))
    me.policy_violations.clear()


def test_the_api_docs_send_a_request(site, visit):
    me = visit(site)
    assert "content-security-policy" in me.page.goto("/api/v1/docs").headers
    me.page.locator('[data-tag="matches"]').click()
    me.page.locator('[data-path="/api/v1/matches"]').first.click()
    me.button("Try it out").click()
    me.button("Execute").click()
    expect(me.page.locator(".live-responses-table .response-col_status").last).to_have_text("200")


def test_account_and_staff_pages_and_the_service_worker(site, visit):
    me = visit(site)
    me.sign_up().create(bots=["easy"])
    me.page.goto("/accounts/2fa/totp/activate/")
    me.page.get_by_label("Password").fill("tunnel-vision")
    me.page.keyboard.press("Enter")
    expect(me.page.locator(".qr-code")).not_to_have_js_property("naturalWidth", 0)
    assert me.page.evaluate(
        "navigator.serviceWorker.register('/service-worker.js').then(r => r.scope)"
    )
    for path in ("email/", "password/change/", "2fa/", "notices/", "apps/", "webhooks/", "data/"):
        assert me.page.goto(f"/accounts/{path}").ok

    site.shell(MAKE_STAFF.format(name=me.name))
    me.page.goto("/admin/")
    links = "#content-main th a, #content-main a.addlink"
    paths = [link.get_attribute("href") for link in me.page.locator(links).all()]
    assert "/admin/games/match/" in paths
    for path in paths:
        assert me.page.goto(path).ok
        if (rows := me.page.locator("#result_list tbody th a")).count():
            assert me.page.goto(rows.first.get_attribute("href")).ok
