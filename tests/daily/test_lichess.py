"""Daily games as Lichess's correspondence games."""

from tests.daily.games import DailyGame, ids, offered
from tests.lichess.programs import Program
from tests.lichess.test_berserk import take


def test_berserk_plays_one_through_a_challenge_with_days(site):
    tal, euwe = Program(site, "Tal").berserk(), Program(site, "Euwe").berserk()
    events = euwe.board.stream_incoming_events()
    id = tal.challenges.create("Euwe", rated=True, days=3, color="white")["id"]
    challenge = take(events, "challenge")["challenge"]
    assert (challenge["id"], challenge["speed"], challenge["timeControl"]) == (
        *(id, "correspondence"),
        {"type": "correspondence", "daysPerTurn": 3},
    )
    euwe.challenges.accept(id)
    assert take(events, "gameStart")["game"]["speed"] == "correspondence"
    tal.board.make_move(id, "f2f3")
    site.restart(down_for=60)

    events = euwe.board.stream_incoming_events()
    assert take(events, "gameStart")["game"]["isMyTurn"]
    assert [(each["gameId"], each["isMyTurn"]) for each in tal.games.get_ongoing()] == [(id, False)]
    full = next(euwe.board.stream_game_state(id))
    assert (full["daysPerTurn"], "clock" in full, full["state"]["moves"]) == (3, False, "f2f3")
    for client, uci in ((euwe, "e7e5"), (tal, "g2g4"), (euwe, "d8h4")):
        client.board.make_move(id, uci)
    finished = take(events, "gameFinish")["game"]
    assert (finished["winner"], finished["ratingDiff"]) == ("black", 20)
    (exported,) = tal.games.export_by_player("Tal", as_pgn=False, perf_type="correspondence")
    assert (exported["perf"], exported["daysPerTurn"]) == ("correspondence", 3)


def test_a_client_hears_of_games_from_the_pages_only_if_it_asks(site, bob):
    tal = Program(site, "Tal")
    daily, offer = DailyGame(tal.person, bob), offered(bob, tal.person)
    quiet, asking = (
        tal.stream("/api/stream/event"),
        tal.stream("/api/stream/event?correspondence=1"),
    )
    assert (tal.get("/api/account/playing")["nowPlaying"], tal.get("/api/challenge")["in"]) == (
        [],
        [],
    )
    assert tal.get("/api/account/playing", correspondence=True)["nbMyTurn"] == 1
    assert (next(asking)["challenge"]["id"], next(asking)["game"]["id"]) == (offer, daily.id)
    tal.play(bob.tab())
    assert next(quiet).get("challenge", {"id": tal.game})["id"] == tal.game


def test_a_challenge_is_declined_or_cancelled_and_a_seek_is_an_offer_to_all(site, bob):
    tal, bot = Program(site, "Tal"), Program.bot(site)
    events = tal.stream("/api/stream/event")
    first = tal.post(f"/api/challenge/{bot.name}", days=2, rated=True)
    assert (first["rated"], events.take("challenge")["challenge"]["direction"]) == (False, "out")
    bot.post(f"/api/challenge/{first['id']}/decline", reason="tooSlow")
    assert events.take("challengeDeclined")["challenge"]["declineReasonKey"] == "tooslow"
    second = tal.post("/api/challenge/Bob", days=2)["id"]
    assert tal.post("/api/challenge/Bob", days=2)["id"] == second
    tal.post(f"/api/challenge/{second}/cancel")
    assert [tal.post("/api/board/seek", days=5, rated=True)["id"]] == ids(bob, "offers")
    assert "1 to 14 days" in tal.refusal("/api/challenge/Bob", days=30)
