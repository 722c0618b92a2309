"""No page has a serious or critical violation in either theme, and no page is left out."""

from tests.browser.axe import serious_violations
from tests.browser.tours import accounts, clubs, games, in_person, leagues, public, staff
from tests.browser.tours.tour import Tour
from tests.support.routes import all_routes

# In this order, since each finds the site as the last one left it.
TOURS = [
    public.signed_out, public.errors, public.api_docs, games.tutorials, games.puzzles, games.antsy,
    games.races, games.tournaments,
    in_person.hall,
    leagues.league,
    public.signed_in, accounts.settings, clubs.clubs, staff.admin, accounts.signing_in,
    accounts.passkeys,
]  # fmt: skip
NOT_PAGES = {
    # Data
    "words", "manifest", "service_worker", "qr_code", "tournament_qr_code", "tournament_length",
    "club_qr_code", "banners", "antsite.hosting.checklist.probe.proxyz",
    "robots", "sitemap", "security", "logo", "game_picture", "match_picture",
    "antsy:puzzle_picture",
    "mfa_download_recovery_codes", "admin:autocomplete", "admin:jsi18n", "oauth2_provider:token",
    "oauth2_provider:revoke-token", "oauth2_provider:oauth-server-metadata",
    "antsite.hosting.health.healthz", "antsite.hosting.health.readyz",
    # Redirects
    "next_match", "revoke_token", "admin:login", "admin:logout", "admin:view_on_site",
    "account_confirm_login_code", "mfa_login_webauthn", "admin:venue_identity_changelist",
    "django.contrib.admin.sites.AdminSite.catch_all_view", "django.views.generic.base.RedirectView",
}  # fmt: skip


def test_every_page(own_site, visit):
    found = []

    def audit(page, name):
        found.extend(f"{name}, {text}" for text in serious_violations(page))

    tour = Tour(own_site, visit, audit)
    for walk in TOURS:
        walk(tour)
    assert not found, "\n".join(found)
    # A view of the API has `cls`.
    pages = {name for _, name, route in all_routes() if not hasattr(route.callback, "cls")}
    missed = pages - NOT_PAGES - tour.seen - tour.forbidden
    assert not missed, "Add each to a tour, or to NOT_PAGES."


def test_planted_faults_are_found_in_the_theme_that_has_them(site, visit):
    page = visit(site).page
    page.goto("/rules/speedy-ants/")
    page.evaluate("document.querySelector('h1').style.color = '#444'")
    page.evaluate("document.querySelector('.theme').removeAttribute('aria-label')")
    page.evaluate("document.querySelector('h1').style.width = '400px'")
    found = {text.partition(" at ")[0] for text in serious_violations(page)}
    assert found == {
        "dark, 1280 px: color-contrast",
        "light, 1280 px: button-name",
        "dark, 360 px: button-name",
        "360 px: too wide",
    }
