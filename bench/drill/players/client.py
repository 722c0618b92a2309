"""A player's program: it repeats each request, on any web process, until it has an answer."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from random import choice
from uuid import uuid4

import httpx

from bench.drill.ledger import Answer, ClockReading, Json
from bench.drill.scene import Scene

# Sooner than Retry-After asks, to catch the site in the act of coming back.
RETRY_SECONDS = 0.5
_http = httpx.Client(timeout=30, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


class RefusedError(Exception):
    pass


@dataclass
class Client:
    scene: Scene
    name: str
    token: str

    @property
    def authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"}

    @property
    def any_web_process(self) -> str:
        return f"127.0.0.1:{choice(self.scene.ports)}"

    def get(self, path: str) -> Json:
        return dict(self.call("GET", path).json())

    def post(self, path: str, body: Json | None = None) -> Json:
        return dict(self.call("POST", path, body or {}).json())

    def view(self, match_id: str) -> Json:
        match = self.get(f"/matches/{match_id}")
        if match["deadline"] and match["turn_seconds"]:
            left = datetime.fromisoformat(match["deadline"]) - datetime.now(UTC)
            reading = ClockReading(match_id, left.total_seconds(), match["turn_seconds"])
            self.scene.ledger.clocks.append(reading)
        return match

    def resign(self, match_id: str) -> None:
        self.call("POST", f"/matches/{match_id}/resign", {}, or_else=409)  # if it is over already

    def call(
        self, method: str, path: str, body: Json | None = None, or_else: int | None = None
    ) -> httpx.Response:
        headers = self.authorization | {"Idempotency-Key": uuid4().hex}
        while True:
            response = self._try(method, path, body, headers)
            if response is None or response.status_code >= 500:
                self.scene.pause(RETRY_SECONDS)
            elif response.is_success or response.status_code == or_else:
                return response
            else:
                raise RefusedError(f"{self.name}: {method} {path}: {response.text[:200]}")

    def _try(
        self, method: str, path: str, body: Json | None, headers: dict[str, str]
    ) -> httpx.Response | None:
        url = f"http://{self.any_web_process}/api/v1{path}"
        with self.scene.request() as down:
            began = time.monotonic()
            try:
                response = _http.request(method, url, json=body, headers=headers)
                status, retry_after = response.status_code, response.headers.get("Retry-After")
            except httpx.TransportError:
                response, status, retry_after = None, 0, None
            answer = Answer(f"{method} {path}", status, retry_after, time.monotonic() - began, down)
            self.scene.ledger.answers.append(answer)
        return response


def open_match(players: list[Client], **fields: object) -> str:
    match_id = str(players[0].post("/matches", fields)["id"])
    for guest in players[1:]:
        guest.post(f"/matches/{match_id}/join")
    return match_id
