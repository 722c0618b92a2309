"""The note by which the events view asks the event loop to go on waiting for it."""

from typing import NamedTuple

SCOPE_KEY = "antsite.waits"  # of the ASGI scope, where the loop leaves a list for the note


class Wait(NamedTuple):
    user_id: int
    digest: str
    session_key: str | None
    cursor: int
    seconds: float
    is_stream: bool
