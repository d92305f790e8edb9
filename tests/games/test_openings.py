import chess
import chess.pgn
import pytest

from games import openings
from games.models import Game
from tests.harness.data import DATA, needs_data


def opening_of(sans):
    board = chess.Board()
    return openings.of([board.push_san(san).uci() for san in sans.split()])


@pytest.mark.parametrize(
    "sans",
    ["d4 Nf6 c4 e6 Nc3 Bb4", "c4 e6 Nc3 Bb4 d4 Nf6", "Nc3 Nf6 Nb1 e6 d4 Ng8 c4 Nf6 Nc3 Bb4 h4 h5"],
)
def test_a_name_belongs_to_a_position_however_it_arose(sans):
    assert str(opening_of(sans)) == "E20 Nimzo-Indian Defense"


def test_a_live_game_is_named_as_it_goes_and_an_ended_one_keeps_its_name(site):
    match, sicilian = site.match().play("e4 c5"), {"eco": "B20", "name": "Sicilian Defense"}
    assert match.white.take("game.moved", ply=2)["opening"] == sicilian
    match.play("Ba6").white.ask("game.resign", game=match.id)
    assert match.game["opening"] == sicilian
    assert Game.objects.get().opening == "B20 Sicilian Defense"
    assert '[Opening "Sicilian Defense"]' in site.call("GET", f"/games/{match.id}/pgn").text


def tagged_games():
    for path in (DATA / "games").glob("lichess*.pgn"):
        with path.open(encoding="utf-8-sig") as file:
            while record := chess.pgn.read_game(file):
                if (tag := record.headers.get("Opening", "?")) != "?":
                    yield tag, [move.uci() for move in record.mainline_moves()]


@needs_data
def test_names_agree_with_the_tags_of_real_games():
    """Lichess has renamed openings over the years, so some older tags can no longer agree."""
    found = [(tag, openings.of(moves)) for tag, moves in tagged_games()]
    same_name = sum(opening.name == tag for tag, opening in found)
    same_family = sum(opening.family == tag.partition(":")[0] for tag, opening in found)
    print(f"Of {len(found)}, {same_name} have the tag's name and {same_family} its family.")
    assert same_name > 0.9 * len(found)
    assert same_family > 0.95 * len(found)
