import io

import chess.pgn

from tests.harness.clients import FOOLS_MATE


def games_in(response):
    stream = io.StringIO(response.raise_for_status().text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def test_pgn_has_clocks_ratings_changes_and_termination(site):
    match = site.match(site.rated(1400, games=20), site.guest(), initial=60, increment=1)
    match.play("e4 e5")
    site.wait(2.5)
    match.play("Nf3")
    site.wait(61)

    response = site.call("GET", f"/games/{match.id}/pgn")
    (game,) = games_in(response)
    assert response.headers["content-disposition"] == f'attachment; filename="{match.id}.pgn"'
    assert [node.clock() for node in game.mainline()] == [60, 60, 58.5]
    assert dict(game.headers).items() >= {
        ("Event", "Rated bullet game"),
        ("Site", f"{site.url}/games/{match.id}"),
        ("White", match.people["white"].name),
        ("Result", "1-0"),
        ("WhiteElo", "1400"),
        ("BlackElo", "1200"),
        ("WhiteRatingDiff", "+8"),
        ("BlackRatingDiff", "-10"),
        ("TimeControl", "60+1"),
        ("Termination", "time forfeit"),
    }


def test_a_players_games_come_newest_first_in_pages_and_as_one_pgn(site):
    one, other = site.guest(), site.guest()
    ids = [site.match(one, other, room="casual").play(FOOLS_MATE).id for _ in range(6)]
    ids += [site.match(other, one, room="casual").play(FOOLS_MATE).id for _ in range(5)]
    ids += [site.match(one, other).play("e4").id]

    listed, cursor = [], ""
    while cursor is not None:
        page = site.get(f"/players/{one.name}/games", limit=5, cursor=cursor)
        listed, cursor = listed + page["items"], page["next"]
    assert [game["id"] for game in listed] == ids[::-1]
    assert listed[0]["moves"] == ["e2e4"]

    exported = games_in(site.call("GET", f"/players/{one.name}/games.pgn"))
    assert [game.headers["Site"].rpartition("/")[2] for game in exported] == ids[::-1]
    assert [game.headers["Termination"] for game in exported[:2]] == ["unterminated", "normal"]
    assert "WhiteRatingDiff" not in exported[1].headers
