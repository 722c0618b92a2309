"""Django's database sessions, deaf to cookies that cannot be a key."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL raises an error on being asked for text that holds a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
