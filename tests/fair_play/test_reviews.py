"""Reviews by the real Stockfish: the queue, the command, the route and the admin's pages."""

import html
import io
import re
from pathlib import Path
from urllib.parse import parse_qs

import chess
import pytest
from django.core.management import CommandError, call_command

from chessdada.fair_play import analysis, reviews, suspects
from chessdada.fair_play.models import Assessment, Cause, Review, WaitingGame
from chessdada.fair_play.reviewer import Reviewer
from chessdada.ops.demo import engine_user, season
from chessdada.players.models import Player
from games.models import Game
from tests.club.organising import enrol, words
from tests.fair_play.league import STOCKFISH, games_in, sides
from tests.fair_play.planted import ENGINE_GAMES, plant_engine_user
from tests.fair_play.rates import level
from tests.fair_play.test_boosting import REPORT, offered_for_voiding
from tests.harness.clients import eventually, submit
from tests.harness.data import DATA, needs_data
from tests.tournaments.events import Event, record

# Thirty plies of a quiet opening, which leave a level position.
LEVEL = (
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 Nbd2 Bb7 Bc2 Re8 "
    "Nf1 Bf8 Ng3 g6 a4 c5"
)


def row(name):
    return Player.objects.named(name).get()


def page_of(name):
    return f"/admin/players/player/{row(name).id}/change/"


def level_game(white, black, result="1/2-1/2", **more):
    board = chess.Board()
    return record(
        white,
        black,
        result,
        moves=tuple(board.push_san(san).uci() for san in LEVEL.split()),
        **more,
    )


def review(*arguments):
    call_command("review_games", *arguments, stdout=(said := io.StringIO()))
    return said.getvalue()


def until_the_queue_is_empty():
    eventually(lambda: not WaitingGame.objects.exists(), patience=120)


def test_the_command_finds_an_engine_user_and_only_admins_are_told(site, admin, stockfish):
    plant_engine_user()
    record("Otter", "Victim")  # It has no moves.
    route = "/api/v1/players/otter/fair-play"
    nothing = dict.fromkeys(("agreement", "chances_lost", "score", "cautious_score"))
    assert admin.get(route).json() == {"games": 0, "moves": 0, **nothing, "level": "too_few"}
    assert review("Otter", "--last", "1").startswith("Otter: too few moves (games: 1,")
    assert Review.objects.first().game == reviews.games_of(row("Otter").id).first()

    said = review("Otter", "Victim").splitlines()
    assert [line.partition(" (")[0] for line in said] == ["Otter: very unusual", "Victim: ordinary"]
    found = admin.get(route).json()
    assert (found["games"], found["level"]) == (5, "very_unusual")
    assert (
        found["agreement"] > 0.65 > admin.get(route.replace("otter", "victim")).json()["agreement"]
    )
    assert "very unusual 1" in words(admin.get("/admin/"))
    ranking = words(admin.get("/admin/engine-use/"))
    assert re.search("Otter Very unusual .* Victim Ordinary", ranking)
    assert "not a verdict" in words(admin.get(page_of("Otter")))

    otter = site.sign_in("Otter")
    assert otter.call("GET", "/players/otter/fair-play").status_code == 403
    assert "unusual" not in site.http.get(site.url + "/players/Otter", headers=otter.cookie).text
    assert row("Otter").is_active

    submit(admin, page_of("Otter").replace("change", "erase"), name="Otter")
    assert {
        each.player.username for each in (*Review.objects.all(), *Assessment.objects.all())
    } == {"Victim"}


def test_an_analysis_is_the_same_whatever_was_analysed_before_it(stockfish):
    one, other = (analysis.Question("", moves[:30]) for _, moves, _ in ENGINE_GAMES[:2])
    with analysis.start_engine(STOCKFISH) as engine:
        first, _, again = (analysis.analyse(engine, each) for each in (one, other, one))
    assert first == again
    assert [move.ply for move in first.moves] == list(range(17, 31))


def test_the_command_names_what_is_wrong(site, settings, tmp_path):
    plant_engine_user(1)
    for arguments, engine, cause in (
        (["Nobody"], "off", "no player called"),
        (["Otter", "--last", "0"], "off", "--last is from 1"),
        (["Otter"], "off", "turned off"),
        (["Otter"], str(tmp_path / "none"), "which is not a program"),
        (["Otter"], "false", "false failed: engine process died"),
    ):
        settings.STOCKFISH = engine
        with pytest.raises(CommandError, match=cause):
            review(*arguments)


def test_without_an_engine_the_pages_say_how_to_install_one(site, admin, settings, monkeypatch):
    monkeypatch.setattr(reviews.shutil, "which", lambda *_, **__: None)
    settings.STOCKFISH = ""
    plant_engine_user(1)
    for path in (page_of("Otter"), "/admin/engine-use/", REPORT):
        assert "sudo apt install stockfish" in admin.get(path).text


def test_what_an_admin_asks_for_outlasts_a_broken_engine_and_a_restart(
    site, admin, stockfish, settings
):
    enrol("Ann"), enrol("Ben")
    level_game("Ann", "Ben"), level_game("Ben", "Ann")
    settings.STOCKFISH = "false"
    assert "Review 2 games" in admin.get(page_of("Ann")).text
    for _ in range(2):
        submit(admin, page_of("Ann"), page_of("Ann").replace("change", "review"))
    eventually(lambda: "engine process died" in admin.get(page_of("Ann")).text, patience=60)
    assert "0 of 2 games reviewed" in words(admin.get(page_of("Ann")))

    settings.STOCKFISH = ""
    site.restart()
    until_the_queue_is_empty()
    assert Assessment.objects.get(player=row("Ann")).games == 2
    eventually(lambda: site.process[Reviewer]._analyst is None)


def test_a_reported_player_is_reviewed_with_the_time_and_position_of_each_move(
    site, admin, stockfish
):
    ann, ben = site.member("Ann"), site.member("Ben")
    *opening, last = LEVEL.split()
    match = site.match(ann, ben, increment=2).play(" ".join(opening))
    before = match.board.fen()
    site.wait(7)
    match.play(last).white.ask("game.resign", game=match.id)
    match.white.ask("report.send", game=match.id, text="Too good")
    eventually(Review.objects.exists, patience=60)

    link = f"/admin/players/player/{row('Ben').id}/review/{match.id}/"
    assert link in admin.get(page_of("Ben")).text
    moves = admin.get(link)
    assert re.findall(r"(\d+) s\b", words(moves)) == [*"000000", "7"]
    address = re.findall(r'href="/analysis#([^"]+)">15… c5<', moves.text)[0]
    assert parse_qs(html.unescape(address)) == {
        "pgn": [f'[FEN "{before}"]\n\n*'],
        "color": ["black"],
    }


def test_winners_and_fast_climbers_are_chosen_but_not_the_other_players(site):
    event = Event(site, players=2, system="round_robin")
    enrol("Climber"), enrol("Rung"), enrol("Steady")
    winners, losers = level_game("P1_", "Steady"), level_game("P2_", "Steady")
    climbers = level_game("Climber", "Rung")
    event.do("POST", "/start")
    event.type(1, "1-0")
    assert suspects.FINDERS[Cause.WINNER]() == suspects.FINDERS[Cause.CLIMBER]() == []
    event.do("POST", "/finish")
    has_won = row("P1_").rating > row("P2_").rating
    assert suspects.FINDERS[Cause.WINNER]() == [(winners if has_won else losers).id]
    for number in range(10):
        record("Climber", "Rung", round=str(number))
    assert suspects.FINDERS[Cause.CLIMBER]() == [climbers.id]


def test_games_that_are_given_up_after_move_fifteen_reach_the_boosting_report(
    site, admin, stockfish
):
    magpie, duck, games = site.member("Magpie"), site.member("Duck"), []
    for _ in range(4):
        match = site.match(magpie, duck).play(LEVEL)
        match.black.ask("game.resign", game=match.id)
        match.white.close(), match.black.close()
        games.append(match.id)
    assert "Nothing stands out" in admin.get(REPORT).text
    site.skip(3600)
    eventually(lambda: Review.objects.count() == 8, patience=120)
    page = admin.get(REPORT).text
    assert offered_for_voiding(page) == [games]
    assert page.count("resignation, in a position that was not lost") == 4
    assert "boosting report 1" in words(admin.get("/admin/"))


def test_the_demo_has_an_engine_user_without_needing_an_engine(db):
    season.play(games=0)
    found = Assessment.objects.get(level="very_unusual")
    assert (found.player.username, found.games) == (engine_user.NAME, len(ENGINE_GAMES))
    played = [game.final["moves"] for game in Game.objects.filter(reviews__player=found.player)]
    assert sorted(played) == sorted(moves for _, moves, _ in ENGINE_GAMES)


@needs_data
def test_the_leagues_strongest_regulars_are_not_very_unusual(stockfish, full):
    league = games_in(Path(DATA, "games", "league_rapid.pgn"), 600)
    rated = {
        game.tags[side]: int(game.tags[f"{side}Elo"])
        for game in league
        for side in ("White", "Black")
    }
    theirs = {name: [game for game in league if name in game.tags.values()][:5] for name in rated}
    regulars = sorted((name for name in rated if len(theirs[name]) == 5), key=rated.get)
    with analysis.start_engine(STOCKFISH) as engine:
        for name in regulars[-20 if full else -2 :]:
            history = [moves for who, _, moves in sides(engine, theirs[name]) if who == name]
            assert level(history) in ("ordinary", "unusual")
