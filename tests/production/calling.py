"""A request to an ASGI application in this process."""

from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    headers: dict[bytes, bytes]
    body: bytes


async def call_asgi(app, scope, body=b""):
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    await app(scope, receive, send)
    start, content = sent
    return Answer(start["status"], dict(start["headers"]), content["body"])
