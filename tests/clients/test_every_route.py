"""Who may call what. A new route must be added to this table."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from accounts.scopes import Scope
from accounts.tokens import issue_token
from games.api.base import Endpoint
from tests.support.accounts import PASSWORD
from tests.support.client import Player, against_bots, start_with_turn_of
from tests.support.club import Club
from tests.support.event import Event
from tests.support.hall import Hall
from tests.support.ladder import Ladder
from tests.support.routes import all_routes
from tests.support.series import Repeating, starting_tomorrow

# The statuses for a stranger, a spectator, an opponent, and the owner: al, who is to move in
# {match}, hosts {table}, which invites the opponent, and directs {event}, which they have entered.
PUBLIC, SIGNED_IN = (200, 200, 200, 200), (401, 200, 200, 200)
MAKES, ACCEPTED = (401, 201, 201, 201), (401, 404, 404, 202)
OWNER, OWN, PLAYERS = (401, 403, 403, 200), (401, 404, 404, 200), (401, 403, 200, 200)
RAID = {"using": "raid", "x": 0, "y": 0}
ROUTES = [
    ("GET me", None, SIGNED_IN),
    ("GET me/preferences", "account", SIGNED_IN),
    ("PATCH me/preferences", "account", SIGNED_IN),
    ("GET me/safe-mode", "read", SIGNED_IN),
    ("PUT me/safe-mode", "account", (401, 403, 403, 200), {"on": True}),
    ("GET phrases", None, PUBLIC),
    ("GET me/vacation", "read", SIGNED_IN),
    ("PUT me/vacation", "play", SIGNED_IN),
    ("DELETE me/vacation", "play", SIGNED_IN),
    ("GET me/trust", "read", SIGNED_IN),
    ("GET me/export", "account", SIGNED_IN),
    ("POST me/delete", "keys", (401, 400, 400, 200), {"username": "al", "password": PASSWORD}),
    ("GET me/counts", "read", SIGNED_IN),
    ("GET me/race-trend", "read", SIGNED_IN),
    ("GET me/push", "account", SIGNED_IN),
    ("POST me/push", "account", MAKES, "subscription"),
    ("DELETE me/push/1", "account", SIGNED_IN),
    ("GET me/relations/follow", "read", SIGNED_IN),
    ("PUT me/relations/mute/dee", "social", SIGNED_IN),
    ("DELETE me/relations/mute/dee", "social", SIGNED_IN),
    ("GET me/tokens", "keys", SIGNED_IN),
    ("POST me/tokens", "keys", MAKES, {"label": "a", "scopes": ["keys"]}),
    ("DELETE me/tokens/0", "keys", SIGNED_IN),
    ("GET me/sessions", "keys", SIGNED_IN),
    ("DELETE me/sessions", "keys", SIGNED_IN),
    ("DELETE me/sessions/0", "keys", SIGNED_IN),
    ("GET announcements", None, PUBLIC),
    ("GET me/bots", "keys", SIGNED_IN),
    ("POST me/bots", "keys", MAKES, {"username": "new"}),
    ("DELETE me/bots/robot", "keys", OWN),
    ("POST me/bots/robot/token", "keys", (401, 404, 404, 201)),
    ("GET me/apps", "keys", SIGNED_IN),
    ("POST me/apps", "keys", MAKES, {"name": "A", "redirect_uris": ["https://app.test/"]}),
    ("DELETE me/apps/none", "keys", SIGNED_IN),
    ("GET me/authorisations", "keys", SIGNED_IN),
    ("DELETE me/authorisations/none", "keys", SIGNED_IN),
    ("GET events", "read", SIGNED_IN),
    ("GET events/stream", "read", SIGNED_IN),
    ("POST tickets", "read", MAKES),
    ("GET webhooks", "keys", SIGNED_IN),
    ("POST webhooks", "keys", MAKES, "webhook"),
    ("PATCH webhooks/{hook}", "keys", OWN, {"active": False}),
    ("DELETE webhooks/{hook}", "keys", OWN),
    ("POST webhooks/{hook}/test", "keys", ACCEPTED),
    ("GET webhooks/{hook}/deliveries", "keys", OWN),
    ("GET notices", "read", SIGNED_IN),
    ("POST notices/read", "read", SIGNED_IN),
    ("GET players?q=a", "read", PUBLIC),
    ("GET players/al", "read", PUBLIC),
    ("GET players/al/ratings/antsy", "read", PUBLIC),
    ("GET players/al/records", "read", PUBLIC),
    ("GET leaderboards/antsy", "read", PUBLIC),
    ("GET bots?online=true", "read", PUBLIC),
    ("GET ladders/antsy", "read", PUBLIC),
    ("PUT me/presence", "play", (401, 403, 403, 403), {"game": "antsy"}),
    ("DELETE me/presence", "play", SIGNED_IN),
    ("GET rulesets/antsy-1", None, PUBLIC),
    ("GET identity", None, PUBLIC),
    ("POST reports", "social", MAKES, {"player": "dee", "reason": "spam"}),
    ("GET proof", None, PUBLIC),
    ("POST guests", None, (201, 200, 200, 200), {"nickname": "Zoë"}),
    ("GET matches", "read", PUBLIC),
    ("POST matches", "play", MAKES, {"game": "antsy"}),
    ("GET matches/{match}", "read", PUBLIC),
    ("POST matches/{table}/join", "play", PLAYERS),
    ("POST matches/{table}/start", "play", OWNER, {"bots": ["easy"]}),
    ("POST matches/{table}/decline", "play", (401, 403, 200, 403)),
    ("DELETE matches/{table}/invitations/bo", "play", OWNER),
    ("POST matches/{over}/rematch", "play", PLAYERS),
    ("POST matches/{match}/resign", "play", PLAYERS),
    ("POST matches/{match}/extra-time", "play", (401, 403, 200, 403)),
    ("GET matches/{match}/chat", "read", PUBLIC),
    ("POST matches/{match}/chat", "social", MAKES, {"text": "Hello"}),
    ("GET matches/{match}/note", "read", SIGNED_IN),
    ("PUT matches/{match}/note", "play", PLAYERS, {"text": "Mine"}),
    ("GET matches/{match}/record", "read", PUBLIC),
    ("GET matches/{over}/review", "read", PUBLIC),
    ("POST matches/{over}/review", "play", (401, 202, 202, 202)),
    ("GET matches/{match}/turns", "read", PUBLIC),
    ("POST matches/{match}/turns", "play", (401, 403, 409, 201), "turn"),
    ("POST matches/{match}/turns/preview", "read", (401, 403, 409, 200), "turn"),
    ("POST matches/{match}/turns/explain", "read", (401, 403, 409, 200), "attempt"),
    ("GET matches/{practice}/hint", "read", OWNER),
    ("POST lessons/lay/preview", None, PUBLIC, {"steps": []}),
    ("POST lessons/lay/explain", None, PUBLIC, {"steps": [], "attempt": RAID}),
    ("GET puzzles/daily", "read", PUBLIC),
    ("GET puzzles/next", "read", PUBLIC),
    ("GET puzzles/{puzzle}", "read", PUBLIC),
    ("POST puzzles/{puzzle}/preview", None, PUBLIC, {"steps": []}),
    ("POST puzzles/{puzzle}/explain", None, PUBLIC, {"steps": [], "attempt": RAID}),
    ("POST puzzles/{puzzle}/attempts", "play", SIGNED_IN, "answer"),
    ("POST puzzles/{puzzle}/give-up", "play", SIGNED_IN),
    ("GET me/puzzles", "read", SIGNED_IN),
    ("GET matches/{over}/missed-finish", "read", PLAYERS),
    ("GET matches/{match}/states/0", "read", PUBLIC),
    ("POST quick-play", "play", SIGNED_IN, {"game": "antsy"}),
    ("GET quick-play?game=antsy", "read", SIGNED_IN),
    ("POST matches/{quick}/switch", "play", OWNER, "switch"),
    ("GET practice", "read", SIGNED_IN),
    ("POST practice", "play", MAKES),
    ("GET daily-race", "read", PUBLIC),
    ("GET daily-race/board", "read", PUBLIC),
    ("POST daily-race/runs", "play", (401, 201, 201, 200)),
    ("GET daily-race/runs/{run}", "read", (404, 404, 404, 200)),
    ("GET series", "read", PUBLIC),
    ("POST series", "organise", MAKES, "series"),
    ("GET series/{series}", "read", PUBLIC),
    ("PATCH series/{series}", "organise", OWNER),
    ("GET series/{series}/events", "read", PUBLIC),
    ("GET series/{series}/standings", "read", PUBLIC),
    ("GET series/{series}/calendar.ics", "read", PUBLIC),
    ("POST series/{series}/skip", "organise", OWNER, "date"),
    ("POST series/{series}/move", "organise", OWNER, "move"),
    ("POST series/{series}/restore", "organise", OWNER, "date"),
    ("POST series/{series}/end", "organise", OWNER),
    ("POST series/{series}/new-calendar-keys", "organise", OWNER),
    ("GET leagues", "read", PUBLIC),
    ("POST leagues", "organise", MAKES, {"name": "Ladder", "game": "antsy"}),
    ("GET leagues/{league}", "read", PUBLIC),
    ("PATCH leagues/{league}", "organise", OWNER),
    ("POST leagues/{league}/join", "play", SIGNED_IN),
    ("POST leagues/{league}/leave", "play", SIGNED_IN),
    ("POST leagues/{league}/start", "organise", OWNER),
    ("POST leagues/{league}/close", "organise", OWNER),
    ("GET leagues/{league}/players", "read", PUBLIC),
    ("GET leagues/{league}/players/bo", "read", PUBLIC),
    ("GET leagues/{league}/seasons/1/divisions/1", "read", PUBLIC),
    ("GET tournaments", "read", PUBLIC),
    ("POST tournaments", "organise", MAKES, {"name": "Cup", "game": "antsy"}),
    ("POST tournaments/estimate", "read", SIGNED_IN, {"game": "antsy", "entrants": 4}),
    ("GET tournaments/{event}", "read", PUBLIC),
    ("PATCH tournaments/{event}", "organise", OWNER),
    ("POST tournaments/{event}/join", "play", SIGNED_IN),
    ("POST tournaments/{event}/check-in", "play", (401, 403, 409, 403)),
    ("POST tournaments/{event}/withdraw", "play", (401, 403, 200, 403)),
    ("GET tournaments/{event}/log", "read", PUBLIC),
    ("GET tournaments/{event}/standings", "read", PUBLIC),
    ("GET tournaments/{event}/standings.csv", "read", PUBLIC),
    ("GET tournaments/{event}/standings.xlsx", "read", PUBLIC),
    ("GET tournaments/{event}/calendar.ics", "read", PUBLIC),
    ("POST tournaments/{event}/start", "organise", OWNER),
    ("POST tournaments/{event}/pause", "organise", OWNER),
    ("POST tournaments/{event}/resume", "organise", OWNER),
    ("POST tournaments/{event}/end-round", "organise", OWNER),
    ("POST tournaments/{event}/cancel", "organise", OWNER),
    ("POST tournaments/{event}/disqualify", "organise", OWNER, {"player": "bo"}),
    (
        "POST tournaments/{event}/correct",
        "organise",
        (401, 403, 403, 404),
        {"match": "x", "places": {}},
    ),
    ("POST tournaments/{hall}/entrants", "organise", (401, 403, 403, 201), {"name": "Eve"}),
    ("POST tournaments/{hall}/entrants/rename", "organise", OWNER, {"player": "Ada", "name": "A"}),
    ("POST tournaments/{hall}/entrants/remove", "organise", OWNER, {"player": "Ada"}),
    (
        "POST tournaments/{hall}/results",
        "organise",
        OWNER,
        {"round": 1, "table": 1, "places": {"Ada": 1, "Ben": 2}},
    ),
    ("POST tournaments/{hall}/clock", "organise", OWNER, {"round": 1, "seconds": 60}),
    ("POST tournaments/{hall}/pair-again", "organise", OWNER, {"round": 1}),
    ("POST tournaments/{event}/message", "organise", OWNER, {"text": "Hello"}),
    ("POST tournaments/{event}/invitations", "organise", OWNER, {"list": "cy"}),
    ("POST tournaments/{event}/invitations/preview", "organise", OWNER, {"list": "cy"}),
    ("GET clubs", "read", PUBLIC),
    ("POST clubs", "organise", MAKES, {"name": "Hill"}),
    ("GET clubs/{club}", "read", PUBLIC),
    ("PATCH clubs/{club}", "organise", OWNER),
    ("DELETE clubs/{club}", "organise", OWNER),
    ("POST clubs/{club}/join", "play", SIGNED_IN),
    ("POST clubs/{club}/leave", "play", (401, 200, 200, 409)),
    ("POST clubs/{club}/code", "organise", OWNER),
    ("PUT clubs/{club}/safe-mode", "organise", OWNER, {"on": True}),
    ("GET clubs/{club}/winners", "read", PUBLIC),
    ("GET clubs/{club}/leaderboard?game=antsy", "read", PUBLIC),
    ("GET clubs/{club}/announcements", "read", PUBLIC),
    ("POST clubs/{club}/announcements", "organise", (401, 403, 403, 201), {"text": "Hello"}),
    ("DELETE clubs/{club}/announcements/1", "organise", OWNER),
    ("GET clubs/{club}/members", "read", PUBLIC),
    ("PUT clubs/{club}/members/bo", "organise", OWNER, {"role": "organiser"}),
    ("DELETE clubs/{club}/members/bo", "organise", OWNER),
    ("POST clubs/{club}/invitations", "organise", OWNER, {"list": "cy"}),
    ("POST clubs/{club}/invitations/preview", "organise", OWNER, {"list": "cy"}),
    ("GET clubs/{club}/requests", "read", OWNER),
    ("DELETE clubs/{club}/requests/dee", "organise", (401, 403, 403, 404)),
    ("GET clubs/{club}/bans", "read", OWNER),
    ("PUT clubs/{club}/bans/dee", "organise", OWNER),
    ("DELETE clubs/{club}/bans/dee", "organise", OWNER),
]


def test_every_route_is_in_the_table():
    rows = (re.sub(r"{\w+}", "1", row[0]).split("?")[0].split() for row in ROUTES)
    listed = {(method, resolve(f"/api/v1/{path}").func) for method, path in rows}
    routes = {path: route for path, _, route in all_routes() if path.startswith("api/")}
    del routes["api/v1/schema"], routes["api/v1/docs"]
    for path, route in routes.items():
        view = route.callback.view_class()
        assert isinstance(view, Endpoint), path
        for method in set(view.allowed_methods) - {"HEAD", "OPTIONS"}:
            assert (method, route.callback) in listed, f"{method} {path} is not in the table."


@pytest.mark.once
def test_who_may_call_what(al, bo, cy, push_service):
    al.user.set_password(PASSWORD), al.user.save()
    match, over = start_with_turn_of(al, bo), start_with_turn_of(al, bo)
    al.resign(over), al.post("/me/bots", {"username": "robot"}, 201)
    series = Repeating(al, **starting_tomorrow())
    puzzle = al.get("/puzzles/daily")
    ids = {
        "puzzle": puzzle["id"],
        "series": series.id,
        "match": match["id"],
        "practice": against_bots(al)["id"],
        "over": over["id"],
        "run": al.post("/daily-race/runs", expect=201)["id"],
        "table": al.create(invite=["bo"])["id"],
        "quick": al.post("/quick-play", {"game": "antsy", "turn_seconds": 600})["id"],
        "event": Event.started(al, [bo, Player("dee")]).id,
        "hall": Hall.started(al, ["Ada", "Ben"]).id,
        "league": Ladder.started(al, [al, bo]).id,
        "club": Club(al, [bo]).id,
        "hook": al.post("/webhooks", {"url": push_service.url}, 201)["id"],
    }
    bodies = {
        "answer": {"steps": puzzle["legal_steps"][:1]},
        "series": starting_tomorrow(),
        "date": {"date": series.first["date"]},
        "move": {name: series.first[name] for name in ("date", "starts_at")},
        "turn": {"turn": match["turn"], "steps": match["legal_steps"][:1]},
        "attempt": {"turn": match["turn"], "steps": [], "attempt": RAID},
        "switch": {"to": Player("eve").create()["id"]},
        "subscription": push_service.subscription(),
        "webhook": {"url": push_service.url},
    }

    def status(token, call, body):
        method, path = call.split()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with transaction.atomic():
            answer = getattr(Client(), method.lower())(
                f"/api/v1/{path.format(**ids)}",
                body or {},
                content_type="application/json",
                headers=headers,
            )
            answer.getvalue()  # a stream keeps its place until it is read
            transaction.set_rollback(True)
        return answer.status_code

    for call, scope, expected, *given in ROUTES:
        body = next((bodies[b] if isinstance(b, str) else b for b in given), None)
        assert (
            tuple(status(t, call, body) for t in (None, cy.token, bo.token, al.token)) == expected
        ), call
        if scope:
            allowed = al if expected[3] < 400 else bo if expected[2] < 400 else al
            only = issue_token(allowed.user, "only", [scope, *["read"] * ("export" in call)])
            without = issue_token(allowed.user, "without", [s for s in Scope.values if s != scope])
            assert status(only, call, body) == expected[3 if allowed is al else 2], call
            assert status(without, call, body) == 403, call
            allowed.user.tokens.exclude(label="tests").delete()
