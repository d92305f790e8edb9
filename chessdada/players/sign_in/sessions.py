"""Django's database sessions, ignoring a cookie that could not be a session's key."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """Treats a malformed key as no key. PostgreSQL would answer a NUL in one with an error."""

    def __init__(self, session_key: str | None = None) -> None:
        is_well_formed = session_key and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_well_formed else None)
