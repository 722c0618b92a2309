"""The pages around the games."""

from django.conf import settings
from django.template.loader import render_to_string

from tests.support.site import RemotePlayer


def signed_out(tour):
    tour.become(None)
    for path in ("/", "/lobby/", "/speedy-ants/", "/speedy-ants/new/", "/matches/bot/"):
        tour.stop(path, f"{path} signed out")
    tour.stops("/rules/", "/rules/speedy-ants/")
    tour.stops("/terms/", "/privacy/", "/imprint/", "/conduct/")


def errors(tour):
    tour.stop("/no-such-page/", status=404)
    templates = sorted(settings.TEMPLATES[0]["DIRS"][0].glob("[45]*.html"))
    assert templates
    tour.page.route("**/errors/*", _draw_error)
    for template in templates:
        tour.stop(f"/errors/{template.name}")
    tour.page.unroute("**/errors/*")


def _draw_error(route):
    """A healthy site has no address that gives these."""
    page = render_to_string(route.request.url.rpartition("/")[2])
    route.fulfill(body=page, content_type="text/html")


def api_docs(tour):
    tour.page.goto("/api/v1/docs")
    tour.me.press('[data-tag="practice"]')
    tour.me.press('[data-path="/api/v1/practice"]')
    tour.click("Try it out"), tour.click("Execute")
    tour.look("API docs, with an answer", ".live-responses-table")


def signed_in(tour):
    al, bo, cy = tour.al, tour.bo, tour.cy
    bo.create(invite=["al"]), cy.create(), al.put("/me/relations/follow/bo"), bo.put("/me/vacation")
    bot = RemotePlayer(tour.site, token=al.post("/me/bots", {"username": "online"}, 201)["token"])
    bot.put("/me/presence", {"game": "antsy", "ladder": True})
    tour.become(al)
    tour.stop("/ladder/")
    tour.stops("/", "/lobby/", "/matches/", "/inbox/", "/leaderboards/", "/players/?q=z")
    tour.stops("/matches/new/", "/speedy-ants/", "/players/al/", "/players/bo/")
    tour.click("Report")
    tour.look("Reporting a player", "dialog")
