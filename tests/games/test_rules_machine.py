"""Random play against the rules, checked against an account of the time that is kept here."""

import chess
import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from games import rules
from games.rules import commands, events
from games.rules.terms import Color
from tests.games.story import Story

colors = st.sampled_from(Color)
tabs = st.integers(1, 2)
choices = st.integers(0, 200)
STARTS = [
    *((None, moves) for moves in ["", "e4 e5", "f3 e5", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6"]),
    ("r3k2r/8/8/8/3pP3/8/8/R3K2R b KQkq e3 0 30", ""),
    ("4k3/8/8/8/8/8/4P3/R3K3 b - - 90 70", "Kd8 Ra2 Ke8 Ra1"),
    ("8/5P1k/8/8/8/8/1p6/7K w - - 0 1", "Kg1 Kh6"),
]


class Play(RuleBasedStateMachine):
    @initialize(
        initial=st.sampled_from([5, 60, 600]),
        increment=st.sampled_from([0, 2]),
        start=st.sampled_from(STARTS),
        friendly=st.sampled_from([True, True, False]),
    )
    def sit_down(self, initial, increment, start, friendly):
        fen, opening = start
        self.game = Story(initial, increment, fen, friendly, under_way=False)
        self.board = chess.Board(fen or chess.STARTING_FEN)
        self.friendly = friendly
        self.accounts = []  # For each move that stands: its command, and its mover's figures.
        self.retracted = []  # The commands that once played the moves that were taken back.
        self.increment = increment * 1000
        # Each clock as it would stand with no refund, and the most that refunds can have added.
        self.bare = dict.fromkeys(Color, initial * 1000)
        self.refundable = dict.fromkeys(Color, 0)
        self.thought = 0
        self.final = None
        for san in opening.split():
            self.play(self.board.parse_san(san), 0)

    def play(self, move, round_trip):
        color, timed = self.game.state.turn, len(self.accounts) >= 2
        sent = commands.Move(
            color, self.game.link(color), len(self.accounts) + 1, move.uci(), 0, self.game.state.seq
        )
        if self.game.move(move.uci(), round_trip=round_trip) is None:
            self.board.push(move)
            self.bare[color] += self.increment * timed
            self.refundable[color] += min(round_trip, 300, self.thought)
            self.thought = 0
            self.accounts.append((sent, self.bare[color], self.refundable[color]))

    @precondition(lambda self: not self.board.is_game_over())
    @rule(picks=st.lists(choices, min_size=1, max_size=4), round_trip=st.integers(0, 500))
    def move(self, picks, round_trip):
        for pick in picks:
            if legal := sorted(self.board.legal_moves, key=str):
                self.play(legal[pick % len(legal)], round_trip)

    @precondition(lambda self: self.board.move_stack)
    @rule(pick=choices)
    def send_an_old_move_again(self, pick):
        sent, *_ = self.accounts[pick % len(self.accounts)]
        assert self.game.move(sent.uci, sent.color, sent.ply) is None

    @rule(
        asker=colors,
        answer=st.sampled_from([commands.Takeback] * 3 + [commands.DeclineTakeback, None]),
    )
    def ask_for_a_takeback(self, asker, answer):
        self.send_about_a_takeback(commands.Takeback(asker))
        if answer:
            self.send_about_a_takeback(answer(asker.other))

    def send_about_a_takeback(self, command):
        asker = self.game.state.takeback
        refusal = self.game.send(command)
        assert refusal or self.friendly
        if refusal or asker is not command.color.other or type(command) is not commands.Takeback:
            return
        gone = None
        while gone is None or gone.color is not asker:
            gone, *_ = self.accounts.pop()
            self.retracted.append(gone)
            self.board.pop()
        assert len(self.accounts) >= 2
        for sent, bare, refundable in self.accounts[-2:]:
            self.bare[sent.color], self.refundable[sent.color] = bare, refundable
        self.thought = 0

    @precondition(lambda self: self.retracted)
    @rule(pick=choices)
    def send_a_retracted_move_late(self, pick):
        before = self.game.state.moves
        self.game.send(self.retracted[pick % len(self.retracted)])
        assert self.game.state.moves == before

    @rule(giver=colors)
    def give_time(self, giver):
        may = self.friendly and len(self.accounts) >= 2 and not self.game.ending
        assert (self.game.send(commands.GiveTime(giver)) is None) == may
        self.bare[giver.other] += 15_000 * may
        # No takeback undoes a gift, so it counts for every move that the game can go back to.
        self.accounts = [
            (sent, bare + 15_000 * (may and sent.color is giver.other), refundable)
            for sent, bare, refundable in self.accounts
        ]

    @rule(color=colors, command=st.sampled_from([commands.Draw, commands.Decline, commands.Reload]))
    def offer_decline_or_reload(self, color, command):
        self.game.send(command(color))

    @precondition(lambda self: len(self.game.log) > 25)
    @rule(color=colors, command=st.sampled_from([commands.Resign, commands.Leave]))
    def give_up(self, color, command):
        self.game.send(command(color))
        assert self.game.ending

    @rule(color=colors, tab=tabs, leaving=st.booleans())
    def drop(self, color, tab, leaving):
        self.game.drop(color, tab, leaving)

    @rule(color=colors, tab=tabs)
    def come_back(self, color, tab):
        self.game.join(color, tab)

    @rule(seconds=st.sampled_from([0.05, 0.2, 0.4, 1, 2, 4.9, 9, 25, 115]))
    def time_passes(self, seconds):
        running, before = self.game.state.running, self.game.now
        self.game.wait(seconds)
        if running:
            ending = self.game.state.ending
            used = (ending.at if ending else self.game.now) - before
            self.bare[running] -= used
            self.thought += used

    @precondition(lambda self: self.game.clock(self.game.state.turn) > 0)
    @rule(seconds=st.sampled_from([3, 400]), sockets_survive=st.booleans())
    def outage(self, seconds, sockets_survive):
        ending = self.game.ending
        assert self.game.outage(seconds, sockets_survive).ending == ending

    @invariant()
    def a_game_ends_at_most_once_and_then_nothing_changes(self):
        assert not any(isinstance(event, events.Ended) for event in self.game.log[:-1])
        if self.game.ending:
            self.final = self.final or self.game.state
        assert self.final in (None, self.game.state)

    @invariant()
    def no_clock_gains_time_that_it_did_not_earn_or_loses_any_that_it_did_not_use(self):
        for color, bare in self.bare.items():
            assert bare <= self.game.clock(color) <= max(0, bare + self.refundable[color])

    @invariant()
    def the_board_is_python_chesss(self):
        assert self.game.state.position.board.fen() == self.board.fen()
        assert self.game.ending or not (self.board.is_game_over() or self.board.is_repetition())

    @invariant()
    def a_live_game_always_has_a_deadline_ahead(self):
        deadline = rules.next_deadline(self.game.state)
        assert deadline is None if self.game.ending else deadline > self.game.now

    @invariant()
    def the_stored_log_replays_to_the_same_state(self):
        log = msgspec.json.decode(msgspec.json.encode(self.game.log), type=list[events.Event])
        assert rules.replay(log) == self.game.state


TestPlay = Play.TestCase
TestPlay.settings = settings(
    max_examples=150, stateful_step_count=40, derandomize=True, database=None, deadline=None
)
