import pytest

from tests.site.test_permissions import ROUTES


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "field"),
    [
        ("GET", "/players/nobody", None, 404, "not_found", None),
        ("GET", "/players/a%00b/history", None, 404, "not_found", None),
        ("GET", "/games/a%00b", None, 404, "not_found", None),
        ("GET", "/games/nothing/pgn", None, 404, "not_found", None),
        ("GET", "/tables/nothing", None, 404, "not_found", None),
        ("GET", "/online?room=attic", None, 404, "not_found", None),
        ("POST", "/no/such/route", None, 404, "not_found", None),
        ("GET", "/", None, 404, "not_found", None),
        ("PUT", "/rooms", None, 405, "bad_message", None),
        ("GET", "/rooms?limit=201", None, 422, "bad_message", "limit"),
        ("GET", "/rooms?limit=0", None, 422, "bad_message", "limit"),
        ("GET", "/rooms?cursor=made-up", None, 422, "bad_message", "cursor"),
        ("POST", "/accounts", b"{", 422, "bad_message", "body"),
        ("POST", "/accounts", b"[]", 422, "bad_message", "name"),
        ("POST", "/accounts", b"", 422, "bad_message", "body"),
        ("POST", "/accounts", b'{"name": "Tal"}', 422, "bad_message", "password"),
        (
            "POST",
            "/sessions",
            b'{"name": "Tal", "password": "\\ud800"}',
            401,
            "not_signed_in",
            None,
        ),
        ("POST", "/accounts", b" " * 65_537, 413, "too_large", None),
        ("DELETE", "/sessions", None, 401, "not_signed_in", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_its_code(site, method, path, body, status, code, field):
    response = site.call(method, path, content=body, headers={"Content-Type": "application/json"})
    error = response.json()
    assert (response.status_code, error["code"], error.get("field")) == (status, code, field)
    assert error["message"]


def test_the_openapi_document_describes_every_route_and_its_errors(site):
    document = site.get("/openapi.json")
    operations = {
        f"{method.upper()} {path.removeprefix('/api/v1')}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert set(operations) == set(ROUTES)
    assert all({"200", "default"} == set(each["responses"]) for each in operations.values())
    assert {"Profile", "Game", "Stake", "Entry", "Table", "Error"} <= set(
        document["components"]["schemas"]
    )
