"""API clients for tests. Every answer is checked against the OpenAPI document."""

import json
from functools import partial
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import encode_multipart

from accounts.models import User
from accounts.tokens import issue_token
from tests.support.openapi import check_against_openapi


class Calls:
    """The routes, over any `send(method, path, body, headers)`."""

    def call(self, method, path, body=None, *, expect=None, headers=None):
        path = path if path.startswith(("/api", "http")) else f"/api/v1{path}"
        raw = (
            body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        )
        sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = self.send(method, path, raw, {**sent, **(headers or {})})
        media_type = response.headers["Content-Type"]
        check_against_openapi(
            method, urlsplit(path).path, response.status_code, media_type, response.json()
        )
        if expect:
            assert response.status_code == expect, response.json()
        return response

    def get(self, path, expect=200):
        return self.call("GET", path, expect=expect).json()

    def post(self, path, body=None, expect=200, headers=None):
        return self.call("POST", path, body, expect=expect, headers=headers).json()

    def upload(self, path, content, expect=200, **fields):
        form = encode_multipart("edge", {"file": SimpleUploadedFile("list", content), **fields})
        return self.post(path, form, expect, {"Content-Type": "multipart/form-data; boundary=edge"})

    def put(self, path, body=None, expect=200):
        return self.call("PUT", path, body, expect=expect).json()

    def delete(self, path, expect=200):
        return self.call("DELETE", path, expect=expect).json()

    def prefer(self, expect=200, **changes):
        return self.call("PATCH", "/me/preferences", changes, expect=expect).json()

    def inbox(self):
        return [notice["kind"] for notice in self.get("/notices")["results"]]

    def say(self, match, text, expect=201):
        return self.post(f"/matches/{match['id']}/chat", {"text": text}, expect)

    def heard(self, match):
        return [said["text"] for said in self.get(f"/matches/{match['id']}/chat")["results"]]

    def create(self, expect=201, **fields):
        return self.post("/matches", {"game": "antsy", **fields}, expect)

    def view(self, match):
        return self.get(f"/matches/{match['id']}")

    def history(self, match):
        return self.get(f"/matches/{match['id']}/turns")["results"]

    def join(self, match, expect=200, **fields):
        return self.post(f"/matches/{match['id']}/join", fields or None, expect)

    def resign(self, match, expect=200):
        return self.post(f"/matches/{match['id']}/resign", None, expect)

    def play(self, match, steps, expect=201):
        return self.post(
            f"/matches/{match['id']}/turns", {"turn": match["turn"], "steps": steps}, expect
        )

    def preview(self, match, steps, expect=200):
        body = {"turn": match["turn"], "steps": steps}
        return self.post(f"/matches/{match['id']}/turns/preview", body, expect)

    def idle(self, match):
        match = self.view(match)
        return self.play(match, match["legal_steps"][:1])


class Player(Calls):
    """Calls Django in this process. With no name, a visitor who is not signed in."""

    def __init__(self, name, **fields):
        self.name = name
        self.user = User.objects.create_user(name, **fields) if name else None
        self.token = issue_token(self.user, "tests") if name else None

    def send(self, method, path, body, headers):
        media_type = headers.pop("Content-Type", "application/json")
        answer = Client(enforce_csrf_checks=True).generic(
            method, path, body, media_type, headers=headers
        )
        if answer.streaming:
            answer.json = partial(json.loads, answer.getvalue())
        return answer


def start(*players, **fields):
    """A match that has begun, as its first player sees it, and the players in seat order."""
    match = players[0].create(seats=len(players), **fields)
    for player in players[1:]:
        match = player.join(match)
    by_name = {player.name: player for player in players}
    seated = [by_name[player["username"]] for player in match["players"]]
    return seated[0].view(match), seated


def start_past_setup(*players, **fields):
    match, seated = start(*players, **fields)
    for player in seated:
        player.idle(match)
    return seated[0].view(match), seated


def start_with_turn_of(mover, other, **fields):
    """Past setup, and made the mover's turn by the other's move."""
    match, seated = start_past_setup(mover, other, **fields)
    if seated[0] is not mover:
        other.idle(match)
    return mover.view(match)


def against_bots(player, bots=1, **fields):
    """A new match against the site's bots, in which the player is the first to move."""
    while not (match := player.create(seats=bots + 1, bots=["easy"] * bots, **fields))[
        "legal_steps"
    ]:
        pass
    return match


def holding(secret):
    caller = Player(None)
    caller.token = secret
    return caller
