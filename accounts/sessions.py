"""Django's database sessions, ignoring cookies that cannot be a session key."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL raises an error if a query's text holds a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
