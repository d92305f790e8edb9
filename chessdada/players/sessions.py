"""Django's database sessions, deaf to a cookie that could not be a key."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can smuggle in a NUL, which PostgreSQL answers with an error.
        return key is not None and key.isascii() and key.isalnum() and len(key) >= 8
