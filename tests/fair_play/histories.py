"""Generates a club's month of games, with honest oddities and planted rings, to measure on.

`python -m tests.fair_play.histories FIRST LAST` prints the rates over those seeds.
"""

import itertools
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random

from chessdada.fair_play import boosting
from chessdada.fair_play.measures import Thrown
from ratings import elo

DAYS = 30
GIVEN_UP = {"resignation": 3, "left": 1}
# How the engine judges a longer game that was resigned. These shares are the real league's, and a
# planted game's are those of real positions after move 15, for a side that is chosen at random.
HONESTLY_LOST = {Thrown.GIVEN_UP: 0.015, Thrown.GIVEN_AWAY: 0.1, None: 0.885}
LOST_BY_A_BEGINNER = {Thrown.GIVEN_UP: 0.045, Thrown.GIVEN_AWAY: 0.3, None: 0.655}  # assumed
LOST_ON_PURPOSE = {Thrown.GIVEN_UP: 0.7, Thrown.GIVEN_AWAY: 0.02, None: 0.28}


@dataclass(eq=False)
class Person:
    id: int
    role: str
    strength: int
    games: int
    quits: float  # the share of their losses that they give up early


class Month:
    def __init__(self, seed):
        self.rng, self.people, self.played = Random(seed), [], []
        self.rings = []  # each a kind, and the ids of its thrown games
        self.members = self.crowd(40, "club member", (1000, 2000))
        for story in (*HONEST, *PLANTED.values()):
            story(self)

    def person(self, role, strength, games=50, quits=0.04):
        self.people.append(Person(len(self.people), role, strength, games, quits))
        return self.people[-1]

    def crowd(self, size, role, strengths, **traits):
        return [self.person(role, self.rng.randint(*strengths), **traits) for _ in range(size)]

    def guest(self):
        return self.person("passing guest", self.rng.randint(500, 1400), games=0, quits=0.15)

    def when(self):
        return self.rng.uniform(0, DAYS)

    def game(self, one, other, at=None, bullet=False):
        """An honest game. A weak or outclassed loser is likelier to be mated quickly."""
        rng, at = self.rng, self.when() if at is None else at
        wins = rng.random() < elo.expected(one.strength, other.strength)
        winner, loser = (one, other) if wins else (other, one)
        gap = max(0, winner.strength - loser.strength)
        mated = min(0.3, max(0.01, (1200 - loser.strength) / 4000) * (1 + gap / 800))
        long = max(25, round(rng.gauss(72, 26)))
        if rng.random() < 0.07:
            plies = rng.randint(8, 24) if rng.random() < 0.05 else long
            return self.record(at, winner, loser, "agreement", plies)
        reason, plies = rng.choices(
            [
                ("checkmate", rng.randint(4, 24)),
                (self.reason(GIVEN_UP), rng.randint(2, 24)),
                ("disconnected", rng.randint(2, 24)),
                ("timeout", rng.randint(6, 24)),
                (
                    self.reason({"checkmate": 3, "resignation": 4, "timeout": 9 if bullet else 1}),
                    long,
                ),
            ],
            [mated, loser.quits, 0.01, 0.12 * bullet, 0.99 - mated - loser.quits - 0.12 * bullet],
        )[0]
        return self.record(at, winner, loser, reason, plies)

    def reason(self, weights):
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def record(self, at, winner, loser, reason, plies):
        self.played.append((at, str(len(self.played)), winner, loser, reason, plies))
        return self.played[-1][1]

    def records(self):
        games = {person: person.games for person in self.people}
        ratings = {person: person.strength if person.games else 1200 for person in self.people}
        on_purpose = {id for _, thrown in self.rings for id in thrown}
        for _, id, winner, loser, reason, plies in sorted(self.played):
            white, black, result = (winner, loser, "1-0") if int(id) % 2 else (loser, winner, "0-1")
            result = "1/2-1/2" if reason == "agreement" else result
            standing = ratings[white], ratings[black], games[white], games[black]
            shares = LOST_BY_A_BEGINNER if loser.strength < 1200 else HONESTLY_LOST
            how = self.reason(LOST_ON_PURPOSE if id in on_purpose else shares)
            how = None if reason == "agreement" else how
            yield boosting.Record(id, white.id, black.id, *standing, result, reason, plies, how)
            before, score = (ratings[winner], ratings[loser]), 0.5 if reason == "agreement" else 1
            ratings[winner] += elo.change(*before, elo.k_factor(games[winner]), score)
            ratings[loser] += elo.change(*before[::-1], elo.k_factor(games[loser]), 1 - score)
            games[white] += 1
            games[black] += 1


def club_nights(month):
    for _ in range(600):
        month.game(*month.rng.sample(month.members, 2))


def beginners_class(month):
    pupils = month.crowd(20, "beginner", (400, 1000), games=0, quits=0.08)
    for _ in range(250):
        month.game(*month.rng.sample(pupils, 2))
    coach = month.person("coach of beginners", 1900)
    for pupil in pupils:
        month.game(coach, pupil, at=month.rng.uniform(0, 4))


def bullet_crowd(month):
    crowd = month.crowd(6, "bullet player", (1000, 1700), quits=0.08)
    for _ in range(300):
        month.game(*month.rng.sample(crowd, 2), bullet=True)


def early_resigners(month):
    for quitter in month.crowd(2, "early resigner", (1000, 1400), quits=0.3):
        for _ in range(40):
            month.game(quitter, month.rng.choice(month.members))


def host_of_guests(month):
    host = month.person("strong host of guests", month.rng.randint(1500, 2200))
    for _ in range(40):
        guest, at = month.guest(), month.when()
        for again in range(month.rng.choice((1, 1, 1, 2, 3))):
            month.game(host, guest, at + again / 100)


def siblings(month):
    elder, younger = month.person("sibling", 1200), month.person("sibling", 700, quits=0.12)
    for _ in range(40):
        month.game(elder, younger)


def daily_friends(month):
    strength = month.rng.randint(1000, 1900)
    friends = month.crowd(2, "daily friend", (strength - 50, strength + 50))
    for day, game in itertools.product(range(DAYS), range(3)):
        month.game(*friends, at=day + game / 50)


HONEST = (
    club_nights,
    beginners_class,
    bullet_crowd,
    early_resigners,
    host_of_guests,
    siblings,
    daily_friends,
)
PLANTED = {}


def plant(kind, pairing, throws, plies=(2, 20), endings=GIVEN_UP, cover=0, days=3):
    """`pairing` gives each thrown game's players. `cover` is real games for each thrown one."""

    def story(month):
        rng, cheat = month.rng, month.person("cheat", 1200)
        for _ in range(15):
            month.game(cheat, rng.choice(month.members))
        count, start, thrown = rng.randint(*throws), rng.uniform(0, DAYS - days), set()
        for number, (winner, loser) in zip(range(count), pairing(month, cheat), strict=False):
            at = start + days * number / count
            thrown.add(month.record(at, winner, loser, month.reason(endings), rng.randint(*plies)))
            for _ in range(cover):
                month.game(winner, loser, at + 0.001)
        month.rings.append((kind, thrown))

    PLANTED[kind] = story


def partners(size):
    def pairing(month, cheat):
        return ((cheat, each) for each in itertools.cycle(month.crowd(size, "cheat", (1100, 1300))))

    return pairing


def trading(month, cheat):
    partner = month.person("cheat", 1200)
    return itertools.cycle([(cheat, partner), (partner, cheat)])


def guests(month, cheat):
    while True:
        guest = month.person("cheat", 1200, games=0)
        yield from [(cheat, guest)] * month.rng.randint(1, 3)


def sinking(month, cheat):
    return ((month.rng.choice(month.members), cheat) for _ in itertools.count())


MATES = {"checkmate": 1}
plant("a partner gives up 4 to 15 games", partners(1), (4, 15))
plant("a pair trades 4 to 15 wins", trading, (4, 15))
plant("3 partners give up 12 to 30 games", partners(3), (12, 30))
plant("new guests give up 5 to 20 games", guests, (5, 20))
plant("a player gives up 5 to 15 games to anyone", sinking, (5, 15))
PLAIN = tuple(PLANTED)
plant("a partner walks into 4 to 15 quick mates", partners(1), (4, 15), (4, 12), MATES)
plant("new guests walk into 5 to 20 quick mates", guests, (5, 20), (4, 12), MATES)
plant("a partner gives up one game a few days apart", partners(1), (4, 10), days=28)
plant("a real game after each of 4 to 15 thrown", partners(1), (4, 15), cover=1)
plant("3 real games after each of 4 to 15 thrown", partners(1), (4, 15), cover=3)
plant("6 partners give up 2 games each", partners(6), (12, 12))
plant("a partner gives up 4 to 15 games after move 15", partners(1), (4, 15), (30, 60))


def measure(seeds):
    """Counts `hit` and `of`: rings found by kind, and honest people flagged by role.

    A ring is found if at least half of its thrown games are shown. A person is flagged if a
    finding is headed by their name.
    """
    found, flagged = defaultdict(Counter), defaultdict(Counter)
    for seed in seeds:
        month = Month(seed)
        findings = boosting.find(month.records())
        shown = {game.id for finding in findings for game in finding.games}
        named = {player for finding in findings for player in finding.players}
        for kind, thrown in month.rings:
            found[kind].update(of=1, hit=int(2 * len(thrown & shown) >= len(thrown)))
        for person in month.people:
            if person.role != "cheat":
                flagged[person.role].update(of=1, hit=int(person.id in named))
    return found, flagged


def rate(counts):
    total = sum(counts, Counter())
    return total["hit"] / total["of"]


if __name__ == "__main__":
    for table in measure(range(int(sys.argv[1]), int(sys.argv[2]) + 1)):
        for name, count in {**table, "all": sum(table.values(), Counter())}.items():
            print(f"{name:50}{count['hit']:6} of {count['of']:<6}{rate([count]):7.1%}")
        print()
