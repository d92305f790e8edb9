"""The demo's club on an ordinary day: who turns up, who plays whom, and how it goes."""

from datetime import datetime
from random import Random

from chessdada.ops.demo import lines, picker
from chessdada.ops.demo.members import Member
from chessdada.ops.demo.past import Past
from chessdada.ops.demo.table import Table
from chessdada.players.accounts import GUEST_PREFIX
from chessdada.players.models import Player
from games.rules import commands
from games.rules.terms import TimeControl
from ratings import elo
from ratings.corrections import Correction, Grounds, Opening

ADMIN = "admin"
BLITZ, RAPID = TimeControl(180, 0), TimeControl(600, 5)
CONTROLS = (TimeControl(60, 1), BLITZ, TimeControl(180, 2), TimeControl(300, 3), RAPID)
HANDICAP = 650  # Whoever Elo's lot favours plays this much above the pair's mean, the other below.
WINNING_LEAD = 2


class Club:
    def __init__(self, start: datetime, rng: Random) -> None:
        self.past, self.rng = Past(start), rng
        self.players: dict[str, Player] = {}
        self.regulars: list[Member] = []

    def admit(self, member: Member) -> None:
        player = self._new_player(member.name)
        self.regulars.append(member)
        if member.brings:
            self.correct(Opening(player, *member.brings), "From the club's old rating list.")

    def guest(self) -> str:
        while (name := f"{GUEST_PREFIX}{self.rng.randrange(100_000, 1_000_000)}") in self.players:
            pass
        return self._new_player(name, guest=True).username

    def correct(self, correction: Correction, reason: str, note: str = "") -> None:
        self.past.wait(60_000)
        correction.apply(Grounds(ADMIN, reason, note, at=self.past.date))

    def table(
        self, white: str, black: str, control: TimeControl = RAPID, rated: bool = True
    ) -> Table:
        return Table(self.past, self.rng, self.players[white], self.players[black], control, rated)

    def pair(self) -> list[Member]:
        """Two regulars, likelier the keener they are and the closer in strength."""
        (host,) = self.rng.choices(self.regulars, [each.keenness for each in self.regulars])
        others = [each for each in self.regulars if each is not host]
        appeal = [
            each.keenness / 2 ** (abs(each.strength - host.strength) / 130) for each in others
        ]
        return self.rng.sample([host, *self.rng.choices(others, appeal)], 2)

    def play_any(self, control: TimeControl | None = None) -> None:
        pair = self.pair()
        if self.rng.random() < 0.03:
            pair[self.rng.randrange(2)] = Member(self.guest(), self.rng.randrange(700, 1500))
        white, black = pair
        self.play(white, black, control or self.rng.choice(CONTROLS), self.rng.random() > 0.08)

    def play(self, white: Member, black: Member, control: TimeControl, rated: bool = True) -> None:
        rng, table = self.rng, self.table(white.name, black.name, control, rated)
        # The picker alone tells strengths apart too little for ratings to keep their spread.
        white_is_favoured = rng.random() < elo.expected(white.strength, black.strength)
        edge = HANDICAP if white_is_favoured else -HANDICAP
        middle = min((white.strength + black.strength) // 2, 1400)
        table.play(lines.contest(middle + edge, middle - edge, rng, rng.randrange(60, 100)))
        if table.state.ending:
            return
        turn, lead = table.state.turn, picker.lead(table.state.position.board)
        if abs(lead) < WINNING_LEAD:
            table.agree_a_draw()
        elif lead < 0 and control.speed in ("bullet", "blitz") and rng.random() < 0.25:
            table.run_out()
        else:
            table.do(commands.Resign(turn if lead < 0 else turn.other))

    def _new_player(self, name: str, guest: bool = False) -> Player:
        now = self.past.date
        player = Player.objects.create_user(name, guest=guest, joined_at=now, seen_at=now)
        self.players[name] = player
        return player
