"""Stages events for the demo's admin to look into: rare endings, disputes and cheating."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from chessdada.ops.demo import engine_user, lines
from chessdada.ops.demo.club import BLITZ, RAPID, Club
from chessdada.ops.demo.table import Table
from chessdada.players.models import Player
from chessdada.web.days import site_date
from games.rules import commands
from games.rules.terms import Color, Reason, TimeControl
from ratings.corrections import Adjustment, Refund, Undo, Void
from ratings.models import Entry

CLASSICAL = TimeControl(1800, 20)


def _any_table(club: Club, control: TimeControl = RAPID) -> Table:
    white, black = club.pair()
    return club.table(white.name, black.name, control)


def _ends_on_the_board(reason: Reason, club: Club) -> None:
    _any_table(club).play(lines.ending_in(reason, club.rng))


def _never_starts(club: Club) -> None:
    table = _any_table(club)
    table.play(lines.unfinished(club.rng, 1))
    table.run_out()


def _flag_falls(club: Club) -> None:
    table = _any_table(club, BLITZ)
    table.play(lines.unfinished(club.rng, 57))
    table.run_out()


def _closes_the_tab(club: Club) -> None:
    table = _any_table(club)
    table.play(lines.unfinished(club.rng, 35))
    table.drop(Color.BLACK, leaving=True)
    table.run_out()


def _declines_then_agrees_a_draw(club: Club) -> None:
    table, line = _any_table(club, CLASSICAL), lines.unfinished(club.rng, 64)
    table.play(line[:41])
    table.do(commands.Draw(Color.WHITE))
    table.do(commands.Decline(Color.BLACK), after=9)
    table.play(line[41:])
    table.agree_a_draw()


def _drops_and_returns(club: Club) -> None:
    table, line = _any_table(club), lines.ending_in(Reason.CHECKMATE, club.rng)
    table.play(line[:9])
    table.drop(Color.BLACK)
    table.join(Color.BLACK, after=47)
    table.play(line[9:])


def _outage(club: Club) -> None:
    table, line = _any_table(club), lines.ending_in(Reason.CHECKMATE, club.rng)
    table.play(line[:10])
    table.lose_the_server(seconds=95)
    table.join(Color.WHITE, after=4)
    table.join(Color.BLACK, after=11)
    table.play(line[10:])


def _stays_away(club: Club) -> Table:
    """Play a game that White loses by disconnecting and not returning."""
    table = _any_table(club)
    table.play(lines.unfinished(club.rng, 30))
    table.drop(Color.WHITE)
    table.run_out()
    return table


def _voided_disconnection(club: Club) -> None:
    club.correct(
        Void(_stays_away(club).id),
        "The timeline shows the drop at the minute that the alarm went off.",
        "A fire drill cut this game short, so it does not count.",
    )


def _mistyped_rating(club: Club) -> None:
    club.correct(
        Adjustment(club.players["MisfiledMoose"], 1605),
        "The old list says 1605. I typed 1065.",
        "Your rating was copied wrongly from the old list. Sorry!",
    )


def _slip_of_the_finger(club: Club) -> None:
    """Set a rating far too high, and undo that a minute later."""
    player = club.players["MisfiledMoose"]
    club.correct(Adjustment(player, 2650), "The league has graded them 1650.")
    club.correct(
        Undo(Entry.objects.filter(player=player).latest("id").id),
        "I typed 2650, and their rating was near enough to their grade anyway.",
        "That adjustment was a slip of the finger.",
    )


def _caught_cheat(club: Club) -> None:
    """Have a cheat play four members, then refund the opponents and close the account."""
    (cheat,) = (each for each in club.regulars if each.name == "SiliconShark")
    club.regulars.remove(cheat)
    for victim in club.rng.sample(club.regulars, 4):
        club.play(cheat, victim, BLITZ)
    player = club.players[cheat.name]
    club.correct(
        Refund(player, site_date(club.past.date) - timedelta(days=30)),
        "Admitted to using an engine for the past month.",
        "An opponent broke the fair play rules, so your points are returned.",
    )
    Player.objects.filter(id=player.id).update(is_active=False)


def _throw_game(club: Club, loser: str, winner: str) -> None:
    """Play a game that `loser` resigns within a few moves."""
    color = club.rng.choice(list(Color))
    white, black = (loser, winner) if color is Color.WHITE else (winner, loser)
    table = club.table(white, black, BLITZ)
    table.play(lines.unfinished(club.rng, club.rng.randrange(2, 10)))
    table.do(commands.Resign(color))


def _friend_throws_games(club: Club) -> None:
    for _ in range(4):
        _throw_game(club, "DecoyDuck", "PointMagpie")


def _guests_throw_games(club: Club) -> None:
    for guest in (club.guest() for _ in range(3)):
        for _ in range(club.rng.randint(1, 2)):
            _throw_game(club, guest, "PointMagpie")


def _loses_on_purpose(club: Club) -> None:
    others = [each for each in club.regulars if each.name != "BlitzBeetle"]
    for winner in club.rng.sample(others, 7):
        _throw_game(club, "BlitzBeetle", winner.name)


# Each key is how many days ago the incident happened.
INCIDENTS: dict[int, Callable[[Club], object]] = {
    101: partial(_ends_on_the_board, Reason.REPETITION),
    88: partial(_ends_on_the_board, Reason.FIFTY_MOVES),
    74: _mistyped_rating,
    61: partial(_ends_on_the_board, Reason.INSUFFICIENT_MATERIAL),
    55: _slip_of_the_finger,
    47: _closes_the_tab,
    38: _caught_cheat,
    29: partial(_ends_on_the_board, Reason.STALEMATE),
    24: _flag_falls,
    19: _voided_disconnection,
    16: _never_starts,
    13: _declines_then_agrees_a_draw,
    11: _loses_on_purpose,
    9: _friend_throws_games,
    8: _friend_throws_games,
    6: _outage,
    5: _guests_throw_games,
    4: _guests_throw_games,
    3: _drops_and_returns,
    2: _stays_away,
    1: engine_user.stage,
}
