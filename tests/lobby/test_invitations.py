from games.models import Game
from lobby.models import Decline, Table
from tests.harness.clients import FOOLS_MATE
from tests.lobby.test_tables import BLITZ, open_table, stands


def test_only_the_invited_player_may_sit_or_decline(site):
    host, invited, stranger = site.guest().tab(), site.guest(), site.guest().tab()
    tab = invited.tab()
    table = open_table(host, invite=invited.name.lower())
    invitation = tab.take("table.invited")["table"]
    assert (invitation["id"], invitation["private"]) == (table, True)
    assert invited.tab().hello["invitations"] == [invitation]
    assert stranger.refusal("table.sit", table=table) == "forbidden"
    assert stranger.refusal("table.decline", table=table) == "forbidden"

    tab.ask("table.decline", table=table)
    assert host.take("table.closed")["table"] == tab.take("table.closed")["table"] == table
    tab.ask("table.sit", table=open_table(host, invite=invited.name))


def test_an_invitation_needs_another_real_player(site):
    tab = site.guest().tab()
    assert tab.refusal("table.open", **BLITZ, invite="nobody") == "not_found"
    assert tab.refusal("table.open", **BLITZ, invite=tab.hello["player"]["name"]) == "forbidden"


def test_a_rematch_swaps_colors_and_two_clicks_make_one_game(site):
    match = site.match(room="casual", initial=60, increment=1).play("f3")
    assert match.white.refusal("table.rematch", game=match.id) == "already_playing"
    match.play(FOOLS_MATE.removeprefix("f3"))
    assert site.guest().tab().refusal("table.rematch", game=match.id) == "forbidden"

    table = match.white.ask("table.rematch", game=match.id)["table"]
    assert match.black.take("table.invited")["table"]["rematch_of"] == match.id
    for tab in (match.white, match.black, match.black, match.white):
        assert tab.ask("table.rematch", game=match.id)["table"] == table
    game = site.get(f"/games/{table}")
    assert (game["room"], game["initial"], game["increment"]) == ("casual", 60, 1)
    assert (game["white"]["name"], Game.objects.count()) == (match.people["black"].name, 2)


def test_a_rematch_offer_lapses_after_a_minute(site):
    match = site.match().play(FOOLS_MATE)
    table = match.white.ask("table.rematch", game=match.id)["table"]
    site.wait(59.999)
    assert stands(site, table)
    site.wait(0.001)
    assert match.black.take("table.closed")["table"] == table


def test_an_unanswered_invitation_lapses_after_half_an_hour(site):
    host = site.guest().tab()
    table = open_table(host, invite=site.guest().name)
    assert Table.objects.get().lapses_at == site.clock.time + 30 * 60 * 1000
    Table.objects.update(lapses_at=site.clock.time + 1000)
    site.wait(1)
    assert host.take("table.closed")["table"] == table


def test_three_declines_stop_one_hosts_invitations_for_a_while(site, limits_on):
    host, pestered = site.guest().tab(), site.guest()
    tab = pestered.tab()
    for _ in range(3):
        tab.ask("table.decline", table=open_table(host, invite=pestered.name))
    assert host.refusal("table.open", **BLITZ, invite=pestered.name) == "rate_limited"
    open_table(site.guest().tab(), invite=pestered.name)
    Decline.objects.update(at=site.clock.time - 10 * 60 * 1000)
    open_table(host, invite=pestered.name)
