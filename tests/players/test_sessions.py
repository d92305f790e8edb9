from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from chessdada.players.sign_in.sessions import SessionStore


@pytest.mark.parametrize("cookie", ["abcd\0efgh", "abcdéfgh", "short", "", None])
def test_a_malformed_cookie_names_no_session(cookie):
    assert SessionStore(cookie).session_key is None


def test_a_session_that_has_expired_is_no_session(db):
    stored = SessionStore()
    stored["visited"] = "today"
    stored.save()
    assert dict(SessionStore(stored.session_key).items()) == {"visited": "today"}
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(stored.session_key)
    assert (dict(expired.items()), expired.session_key) == ({}, None)
