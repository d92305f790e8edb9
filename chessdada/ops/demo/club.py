"""Simulates the demo club's ordinary games: who plays whom, and how each game goes."""

import string
from datetime import datetime
from random import Random

from chessdada.ops.demo import lines, picker
from chessdada.ops.demo.members import Member
from chessdada.ops.demo.past import SimulatedClock
from chessdada.ops.demo.table import SECOND, Table
from chessdada.players import accounts
from chessdada.players.accounts import GUEST_PREFIX
from chessdada.players.groups import groups
from chessdada.players.models import Player
from games import lifecycle
from games.rules import commands
from games.rules.terms import TimeControl
from ratings import elo
from ratings.corrections import Correction, Grounds, Opening

ADMIN = "admin"
BLITZ, RAPID = TimeControl(180, 0), TimeControl(600, 5)
CONTROLS = (TimeControl(60, 1), BLITZ, TimeControl(180, 2), TimeControl(300, 3), RAPID)
# Each game draws a favourite by Elo's odds. They play this many points above the pair's mean
# strength, and their opponent this many below it.
STRENGTH_EDGE = 650
MIN_WINNING_LEAD_PAWNS = 2


class Club:
    """Holds the demo's players, clock and random generator, and plays games between the players."""

    def __init__(self, start: datetime, rng: Random) -> None:
        self.past, self.rng = SimulatedClock(start), rng
        self.players: dict[str, Player] = {}
        self.regulars: list[Member] = []

    def admit(self, member: Member) -> None:
        """Create a member's account, with an opening rating if they bring one."""
        player = self.new_player(member.name)
        self.regulars.append(member)
        if member.full_name:
            accounts.change_full_name(player.id, member.full_name, by_organiser=True)
        if member.full_name and member.group:
            group = groups.by_name().get(groups.key_of(member.group)) or groups.create(member.group)
            groups.add_members(group, [player.id], imported=True)
        if member.brings:
            self.correct(Opening(player, *member.brings), "From the club's old rating list.")

    def guest(self) -> str:
        """Create a guest with an unused name, and return the name."""
        while (name := f"{GUEST_PREFIX}{self.rng.randrange(100_000, 1_000_000)}") in self.players:
            pass
        return self.new_player(name, guest=True).username

    def new_player(self, name: str, guest: bool = False) -> Player:
        """Create an account that dates from now, without making it one of the regulars."""
        now = self.past.date
        player = Player.objects.create_user(name, guest=guest, joined_at=now, seen_at=now)
        self.players[name] = player
        return player

    def correct(self, correction: Correction, reason: str, note: str = "") -> None:
        """Apply a rating correction as the admin, a minute from now."""
        self.past.wait(60_000)
        correction.apply(Grounds(ADMIN, reason, note, at=self.past.date))

    def table(
        self,
        white: str,
        black: str,
        control: TimeControl = RAPID,
        rated: bool = True,
        fen: str = "",
    ) -> Table:
        """Start a game between the two named players."""
        id = "".join(self.rng.choices(string.ascii_letters + string.digits, k=16))
        players = self.players[white].id, self.players[black].id
        self.past.wait(self.rng.uniform(15, 90) * SECOND)
        lifecycle.start(
            *players,
            control,
            room="main" if rated else "casual",
            rated=rated,
            moment=self.past.moment,
            id=id,
            at=self.past.date,
            fen=fen,
        )
        Player.objects.filter(id__in=players).update(seen_at=self.past.date)
        return Table(self.past, self.rng, id)

    def regulars_by_id(self) -> dict[int, Member]:
        return {self.players[member.name].id: member for member in self.regulars}

    def pair(self) -> list[Member]:
        """Pick two members, favouring those who play often and are close in strength."""
        (host,) = self.rng.choices(self.regulars, [each.keenness for each in self.regulars])
        others = [each for each in self.regulars if each is not host]
        weights = [
            each.keenness / 2 ** (abs(each.strength - host.strength) / 130) for each in others
        ]
        return self.rng.sample([host, *self.rng.choices(others, weights)], 2)

    def play_any(self, control: TimeControl | None = None) -> None:
        """Play a game between a random pair. A few games have a guest, and a few are unrated."""
        pair = self.pair()
        if self.rng.random() < 0.03:
            pair[self.rng.randrange(2)] = Member(self.guest(), self.rng.randrange(700, 1500))
        white, black = pair
        self.play(white, black, control or self.rng.choice(CONTROLS), self.rng.random() > 0.08)

    def play(self, white: Member, black: Member, control: TimeControl, rated: bool = True) -> None:
        """Start a game between two members, and play it to its end."""
        self.play_out(self.table(white.name, black.name, control, rated), white, black, control)

    def play_out(self, table: Table, white: Member, black: Member, control: TimeControl) -> None:
        """Play a whole game. Unless it ends on the board, the balance of material decides it."""
        rng = self.rng
        # The move picker alone separates strengths too little for the ratings to stay spread out.
        white_is_favoured = rng.random() < elo.expected(white.strength, black.strength)
        edge = STRENGTH_EDGE if white_is_favoured else -STRENGTH_EDGE
        middle = min((white.strength + black.strength) // 2, 1400)
        table.play(lines.contest(middle + edge, middle - edge, rng, rng.randrange(60, 100)))
        if table.state.ending:
            return
        turn, lead = table.state.turn, picker.lead(table.state.position.board)
        if abs(lead) < MIN_WINNING_LEAD_PAWNS:
            table.agree_a_draw()
        elif lead < 0 and control.speed in ("bullet", "blitz") and rng.random() < 0.25:
            table.run_out()
        else:
            table.do(commands.Resign(turn if lead < 0 else turn.other))
