import pytest
from django.db import IntegrityError, transaction

from games.signals import game_finished
from lobby.models import Room
from ratings.models import AppendOnly, Entry
from tests.harness.clients import FOOLS_MATE, SCHOLARS_MATE

UNTOUCHED = {"rating": 1200, "games": 0, "wins": 0, "losses": 0, "draws": 0, "peak": 1200}


def agree_draw(match):
    match.play("e4 e5")
    match.white.ask("game.draw", game=match.id)
    match.black.ask("game.draw", game=match.id)
    return match


def counts(person):
    profile = person.profile
    return {name: profile[name] for name in UNTOUCHED}


def test_a_win_moves_both_ratings_and_writes_one_entry_each(site):
    match = site.match()
    stake = {"rating": 1200, "k": 40, "expected": 0.5, "win": 20, "draw": 0, "loss": -20}
    live = site.get(f"/games/{match.id}/ratings")["white"]
    assert live.items() >= {**stake, "change": None, "after": None}.items()

    match.play(SCHOLARS_MATE)
    rated = match.black.take("game.rated", game=match.id)
    assert rated["white"].items() >= {**stake, "change": 20, "after": 1220}.items()
    assert rated["black"].items() >= {**stake, "change": -20, "after": 1180}.items()
    asked = match.people["black"].call("GET", f"/games/{match.id}/ratings").json()
    assert asked == {side: rated[side] for side in match.people}
    assert match.game["white"]["rating"] == 1200

    winner, loser = match.people.values()
    assert counts(winner) == UNTOUCHED | {"rating": 1220, "games": 1, "wins": 1, "peak": 1220}
    assert counts(loser) == UNTOUCHED | {"rating": 1180, "games": 1, "losses": 1}
    (entry,) = loser.history
    assert entry.pop("explanation").startswith("This was a loss")
    assert entry.pop("at").endswith("Z")
    assert entry == {
        "kind": "game",
        "played_on": None,
        "before": 1200,
        "change": -20,
        "after": 1180,
        "game": match.id,
        "opponent": winner.name,
        "opponent_rating": 1200,
        "k": 40,
        "expected": 0.5,
        "score": 0,
        "note": None,
    }


@pytest.mark.parametrize("color", ["white", "black"])
def test_each_side_is_rated_against_the_others_starting_rating(site, color):
    newcomer, regular = site.guest(), site.rated(1400, games=20)
    if color == "white":
        site.match(newcomer, regular).play(SCHOLARS_MATE)
    else:
        site.match(regular, newcomer).play(FOOLS_MATE)
    assert (newcomer.profile["rating"], regular.profile["rating"]) == (1230, 1376)


def test_a_draw_counts_and_moves_unequal_ratings(site):
    match = agree_draw(site.match(site.guest(), site.rated(1400, games=20)))
    assert match.ratings == (1210, 1392)
    assert match.people["white"].profile["draws"] == 1


def test_the_twentieth_game_uses_k_40_and_drops_the_question_mark_and_the_next_uses_32(site):
    one, other = site.guest(), site.guest()
    provisional = []
    for _ in range(21):
        match = agree_draw(site.match(one, other))
        provisional.append(one.profile["provisional"])
        assert match.white.take("game.rated")["white"]["provisional_after"] == provisional[-1]
        match.white.close()
        match.black.close()
    assert [entry["k"] for entry in reversed(one.history)] == [40] * 20 + [32]
    assert provisional == [True] * 19 + [False] * 2


def test_the_ledger_records_the_change_that_the_floor_allowed(site):
    match = site.match(site.rated(105, games=20), site.rated(105, games=20)).play(FOOLS_MATE)
    stake = match.white.take("game.rated")["white"]
    assert (stake["due"], stake["loss"], stake["change"], stake["after"]) == (-16, -5, -5, 100)
    assert match.ratings == (100, 121)


def test_an_adjustment_during_a_game_is_added_to_and_the_chain_holds(site):
    match = site.match().play("e4")
    site.adjust(match.people["white"], 1600)
    match.play(SCHOLARS_MATE.removeprefix("e4"))
    chain = [(entry["before"], entry["after"]) for entry in reversed(match.people["white"].history)]
    assert chain == [(1200, 1600), (1600, 1620)]
    assert match.ratings == (1620, 1180)


def test_a_game_from_an_old_tab_starts_from_the_new_rating(site):
    winner, newcomer = site.guest(), site.guest()
    old_tab = winner.tab()
    site.match(winner).play(SCHOLARS_MATE)
    table = old_tab.ask("table.open", room="main", initial=60, increment=0, color="white")["table"]
    newcomer.tab().ask("table.sit", table=table)
    assert site.get(f"/games/{table}")["white"]["rating"] == 1220


def test_if_the_rating_cannot_be_written_the_result_is_not_and_later_both_are_once(site, errors):
    def fail(**_):
        raise RuntimeError("The ledger failed.")

    match = site.match().play("f3 e5 g4")
    game_finished.connect(fail)
    try:
        assert match.black.refusal("game.move", game=match.id, ply=4, uci="d8h4") == "unavailable"
    finally:
        game_finished.disconnect(fail)
    assert "The ledger failed." in errors.pop()
    assert (match.game["status"], len(match.game["moves"])) == ("live", 3)
    assert (match.ratings, Entry.objects.count()) == ((1200, 1200), 0)
    assert match.white.heard("game.ended") == []

    match.play("Qh4#")
    assert (match.ending, match.ratings) == (("0-1", "checkmate"), (1180, 1220))
    assert Entry.objects.count() == 2


def test_casual_and_aborted_games_touch_neither_rating_nor_counts(site):
    casual = site.match(room="casual").play(SCHOLARS_MATE)
    aborted = site.match().play("e4")
    aborted.black.ask("game.resign", game=aborted.id)
    for match in (casual, aborted):
        assert [counts(person) for person in match.people.values()] == [UNTOUCHED] * 2
        response = site.call("GET", f"/games/{match.id}/ratings")
        assert (response.status_code, response.json()["code"]) == (404, "unrated")
        assert match.white.heard("game.rated") == []
    assert not Entry.objects.exists()


def test_a_game_is_rated_by_its_room_as_it_was_at_the_start(site):
    match = site.match()
    Room.objects.update(rated=False)
    assert match.play(SCHOLARS_MATE).ratings == (1220, 1180)


def test_entries_can_be_neither_changed_nor_deleted_nor_doubled(site):
    site.match().play(SCHOLARS_MATE)
    entry = Entry.objects.first()
    for tamper in (entry.save, entry.delete, Entry.objects.all().delete, Entry.objects.update):
        with pytest.raises(AppendOnly):
            tamper()
    entry.id = None
    with pytest.raises(IntegrityError), transaction.atomic():
        Entry.objects.bulk_create([entry])
