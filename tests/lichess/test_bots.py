import httpx
import pytest

from chessdada.players.models import Club, Player
from ratings.corrections import CONSOLE, Grounds, Opening
from tests.harness.clients import FOOLS_MATE
from tests.lichess.programs import RAPID, Program

UPGRADE = "/api/bot/account/upgrade"
TERMS = {"room": "main", "initial": 600, "increment": 0}


def test_only_a_registered_account_that_never_played_becomes_a_bot(site):
    guest = site.guest()
    assert site.http.post(site.url + UPGRADE, headers=guest.headers).status_code == 403
    played = Program(site, "Tal", ["bot:play"])
    site.match(played.person, guest, room="casual")
    assert "never played" in played.refusal(UPGRADE)

    fresh = Program(site, "Patzer", ["bot:play"])
    waiting = fresh.person.tab()
    waiting.ask("table.pair", **TERMS)
    assert fresh.post(UPGRADE) == fresh.post(UPGRADE) == {"ok": True}
    waiting.take("table.queued", queued=None)
    assert (fresh.person.profile["bot"], played.person.profile["bot"]) == (True, False)


def test_a_bots_games_are_never_rated_by_any_way_to_a_table(site):
    bot, person = Program.bot(site).person, site.guest()
    for white, black, terms in [
        (bot, person, {}),
        (bot, person, {"invite": person.name}),
        (person, bot, {"invite": bot.name}),
        (person, bot, {"private": True}),
    ]:
        match = site.match(white, black, **terms).play(FOOLS_MATE)
        assert (match.game["rated"], match.ratings) == (False, (1200, 1200))
    assert person.history == bot.history == []
    assert '[BlackTitle "BOT"]' in site.call("GET", f"/games/{match.id}/pgn").text


def test_a_bot_stays_out_of_pairing_rated_tables_and_the_leaderboard(site, euwe):
    bot = Program.bot(site)
    tab = bot.person.tab()
    assert tab.refusal("table.pair", **TERMS | {"room": "casual"}) == "forbidden"
    assert tab.refusal("table.sit", table=euwe.ask("table.open", **TERMS)["table"]) == "forbidden"
    table = tab.ask("table.open", **TERMS)["table"]
    assert site.get(f"/tables/{table}")["rated"] is False
    euwe.ask("table.pair", **TERMS)
    site.wait(10)
    assert euwe.heard("game.started") == []

    for player in Player.objects.all():
        Opening(player, 2000, 30).apply(Grounds(CONSOLE, "From a list"))
    assert [player["name"] for player in site.get("/leaderboard")["items"]] == ["Euwe"]


def test_a_bot_may_challenge_at_any_speed_since_nothing_is_at_stake(site, euwe):
    sent = Program.bot(site).post(
        "/api/challenge/Euwe", rated="true", **RAPID | {"clock.limit": 5, "clock.increment": 0}
    )
    assert (sent["rated"], sent["challenger"]["title"]) == (False, "BOT")


def test_a_bots_words_for_spectators_reach_only_them(site, euwe):
    bot = Program.bot(site)
    path, watcher = bot.play(euwe, "bot"), site.visitor()
    watcher.join(bot.game)
    board = bot.board("bot")
    bot.post(f"{path}/chat", room="spectator", text="I am winning")
    assert watcher.take("chat.said")["player"]["bot"] is True
    assert board.take("chatLine")["room"] == "spectator"
    euwe.ask("chat.history", game=bot.game)
    assert (euwe.heard("chat.said"), euwe.take("chat.state")["chat"]) == ([], [])


def test_a_bot_is_not_stopped_by_a_greeting_that_cannot_be_said(site, tal, euwe):
    Club.objects.create(id=1, chat=False)
    bot = Program.bot(site)
    answer = bot.post(f"{bot.play(euwe, 'bot')}/chat", text="Hello")
    assert answer == {"ok": True, "unsaid": "Chat is turned off here."}
    assert euwe.heard("chat.said") == []
    assert "turned off" in tal.refusal(f"{tal.play(site.guest().tab())}/chat", text="Hello")


def test_a_bot_that_accepts_while_the_host_is_away_plays_when_they_are_back(site, tal):
    bot, other = Program.bot(site), site.guest()
    events = bot.stream("/api/stream/event")
    first = tal.post(f"/api/challenge/{bot.name}", **RAPID)["id"]
    waiting = other.tab()
    second = waiting.ask("table.open", **TERMS, invite=bot.name)["table"]
    assert "is away" in bot.refusal(f"/api/challenge/{first}/accept")
    site.wait(20)
    assert bot.get("/api/account/playing") == {"nowPlaying": [], "nbMyTurn": 0}
    tal.stream("/api/stream/event")
    assert events.take("gameStart")["game"]["id"] == first

    assert "Finish your game" in bot.refusal(f"/api/challenge/{second}/accept")
    assert waiting.take("table.declined")["reason"] == "later"
    bot.post(f"/api/bot/game/{first}/abort")
    assert bot.request("POST", f"/api/challenge/{first}/accept").status_code == 404


def test_a_bot_that_loses_its_game_stream_is_told_of_the_game_again(site, euwe):
    bot = Program.bot(site)
    path, board = bot.play(euwe, "bot"), bot.board("bot")
    next(events := bot.stream("/api/stream/event"))
    bot.post(f"{path}/move/e2e4")
    euwe.ask("game.move", game=bot.game, ply=2, uci="e7e5")
    board.close()
    euwe.take("game.away")
    site.wait(6)
    with pytest.raises(httpx.TransportError):
        list(events)

    events = bot.stream("/api/stream/event")
    assert next(events)["game"]["id"] == bot.game
    site.wait(6)
    euwe.ask("game.resign", game=bot.game)
    assert next(events)["type"] == "gameFinish"


def test_legal_moves_cost_nothing_of_the_rate_but_repeats_do(site, euwe, limits_on):
    bot = Program.bot(site)
    path = bot.play(euwe, "bot")
    site.wait(5)
    for ply, file in enumerate("abcde", 1):
        bot.post(f"{path}/move/{file}2{file}3")
        euwe.ask("game.move", game=bot.game, ply=2 * ply, uci=f"{file}7{file}6")
    statuses = [bot.request("POST", f"{path}/move/e2e3").status_code for _ in range(61)]
    assert statuses == [200] * 60 + [429]
