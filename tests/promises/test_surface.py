import pytest

from tests.promises import surface

LIMIT = "GET /api/v1/rooms takes limit"
COLOR = "Message table.open takes json.color"
RATING = "GET /api/v1/me gives application/json.rating"


def test_nothing_that_was_promised_is_dropped_or_narrowed():
    promised, current = surface.promised(), surface.current()
    assert surface.breaks(promised, current) == []
    assert current == promised, "Record what is new: python -m tests.promises.surface"


def test_hello_and_the_acks_keep_their_fields(site):
    """These are put together from several apps, and so have no schema."""
    host, guest = site.guest().tab(), site.guest().tab()
    fields = {"player", "game", "color", "table", "queued", "invitations", "blocked"}
    assert fields <= host.hello.keys() == site.visitor().hello.keys()
    id = host.ask("table.open", room="main", initial=60, increment=0)["table"]
    assert guest.ask("table.sit", table=id)["game"] == id
    assert guest.ask("chat.history", game=id)["spectators"] == 0
    guest.ask("game.resign", game=id)
    assert {"table", "game"} <= guest.ask("table.rematch", game=id).keys()


@pytest.mark.parametrize(
    ("key", "change", "is_a_break"),
    [
        (LIMIT, {"maximum": 100}, True),
        (LIMIT, {"maximum": 500}, False),
        (LIMIT, {"minimum": 2}, True),
        (LIMIT, {"default": 20}, True),
        (LIMIT, {"required": True}, True),
        (COLOR, {"enum": ["black", "white"]}, True),
        (COLOR, {"enum": ["black", "either", "random", "white"]}, False),
        (COLOR, {"types": ["string"]}, True),
        (RATING, {"types": ["integer", "null"]}, True),
        (RATING, {"required": False}, True),
        (RATING, None, True),
        ("Message game.ended gives json", None, True),
        ("Message game.move takes a token", {"enum": ["board:play", "sign-in"]}, True),
        ("Message game.move takes json.clock", {"required": True}, True),
        ("Message game.move takes json.clock", {"required": False}, False),
        ("Message game.undo takes json.game", {"required": True}, False),
        ("Command serve takes --port", {"default": 8080}, True),
        ("Command backup takes --format", {"required": True}, True),
        ("Setting CHESSDADA_GRACE_SECONDS", {"default": "60"}, True),
        ("Python ratings.elo:change takes k", {"place": 3}, True),
        ("Python ratings.calculators.tournament:rate gives result.new_rating", None, True),
        ("Migration games/migrations/0001_initial.py", {"digest": "edited"}, True),
    ],
)
def test_a_narrowing_is_told_from_an_addition(key, change, is_a_break):
    before, after = surface.promised(), surface.promised()
    if change is None:
        del after[key]
    else:
        after[key] = after.get(key, {}) | change
    assert bool(surface.breaks(before, after)) == is_a_break
