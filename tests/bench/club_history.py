"""Adds a club's own data to a site of `ledger.fill`, in proportion to the length of its ledger."""

import random

ENTRIES_A_MEMBER, ENTRIES_A_TOURNAMENT = 100, 1000
GROUP_SIZE, FIELD, ROUNDS = 30, 100, 5


def add(entries):
    """Of the games, one in 16 becomes a recorded one, and one in 16 a daily one."""
    from django.db.models.functions import TruncDate

    from chessdada.club.roster.enrolling import Openings
    from chessdada.db import sql
    from chessdada.players.groups import groups
    from chessdada.players.models import Player
    from chessdada.players.names import full_names
    from games.models import Game
    from ratings.corrections import Grounds, Opening

    chance = random.Random(1)
    recorded = Game.objects.filter(id__endswith="0")
    recorded.update(kind="recorded", room="", reason="recorded", played_on=TruncDate("ended_at"))
    sql.execute(
        "UPDATE ratings_entry SET room = '' "
        "WHERE game_id IN (SELECT id FROM games_game WHERE kind = 'recorded')"
    )
    Game.objects.filter(id__endswith="1").update(kind="daily", initial=3 * 24 * 60 * 60)

    def member(number):
        name = f"Pupil {chance.getrandbits(32):x}"
        named = {"full_name": name, "folded_full_name": full_names.folded(name)}
        return Player(username=f"pupil{number}", **named)

    regulars = list(Player.objects.filter(username__startswith="player"))
    more = Player.objects.bulk_create(map(member, range(entries // ENTRIES_A_MEMBER)))
    openings = [Opening(each, chance.randrange(600, 2000), 0) for each in more]
    Openings(openings).apply(Grounds("admin", "Imported"))
    for start in range(0, len(more), GROUP_SIZE):
        group = groups.create(f"Class {start // GROUP_SIZE}")
        groups.add_members(group, [each.id for each in more[start : start + GROUP_SIZE]])
    for number in range(entries // ENTRIES_A_TOURNAMENT):
        _add_tournament(f"event{number}", chance.sample(regulars, FIELD), chance)


def _add_tournament(id, players, chance):
    """A finished Swiss. Its pairings are by lot."""
    from django.utils import timezone

    from lobby.tournaments.models import Board, Entrant, Round, Tournament

    terms = {"system": "swiss", "play": "board", "rated": True, "rounds": ROUNDS, "room": "main"}
    terms |= {"initial": 600, "increment": 0, "break_seconds": 0, "wait_seconds": 0}
    terms |= {"first_color": "white", "tiebreaks": ["BH-C1", "BH", "SB"]}
    ending = {"status": "finished", "round": ROUNDS, "finished_at": timezone.now()}
    tournament = Tournament.objects.create(id=id, name=id, **terms, **ending)
    of_it = {"tournament": tournament}
    Entrant.objects.bulk_create(Entrant(player=it, rating=it.rating, **of_it) for it in players)
    for round in range(1, ROUNDS + 1):
        Round.objects.create(number=round, **of_it)
        chance.shuffle(players)
        Board.objects.bulk_create(
            Board(round=round, number=number, white=white, black=black, result="1-0", **of_it)
            for number, (white, black) in enumerate(
                zip(players[::2], players[1::2], strict=True), 1
            )
        )
