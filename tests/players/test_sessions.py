import pytest

from chessdada.players.sessions import SessionStore


@pytest.mark.parametrize("cookie", ["abcd\0efgh", "abcdéfgh", "short", "", None])
def test_a_malformed_cookie_names_no_session(cookie):
    assert SessionStore(cookie).session_key is None
