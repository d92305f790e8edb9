"""Django's database sessions, ignoring a cookie that could not be a session's key."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from chessdada.db import sql

_SESSION_COLUMNS = sql.Columns(Session, "session")


class SessionStore(db.SessionStore):
    """Treats a malformed key as no key. PostgreSQL would answer a NUL in one with an error."""

    def __init__(self, session_key: str | None = None) -> None:
        is_well_formed = session_key and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_well_formed else None)

    def load(self) -> dict[str, Any]:
        """Read the session in plain SQL, as every page does. Django handles one that has gone."""
        rest = "FROM django_session session WHERE session_key = %s"
        for session in _SESSION_COLUMNS.select(rest, self.session_key):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()
