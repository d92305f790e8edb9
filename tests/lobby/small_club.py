"""Simulates how often a lone player in a club of 60 gets a game, with and without being reached.

Run it with `python -m tests.lobby.small_club`. Pairing and the choice of whom to tell are the
site's own code. The people are assumptions, which `Habits` and the constants below state.
"""

import heapq
from collections import Counter
from dataclasses import dataclass
from random import Random

from lobby.alerts import choosing
from lobby.matchmaking import pairing

MEMBERS, EVENINGS, EVENING_SECONDS = 60, 2000, 5 * 60 * 60
VISITS_A_WEEK = 2  # on which a member wants a live game, at a random time of an evening
SPEEDS, LIKED = ("bullet", "blitz", "rapid", "classical"), (1, 5, 4, 1)  # Each draws two of these.
WATCHES_SECONDS = 60  # the mean time for which a player watches an empty lobby
STAYS, STAYS_SECONDS = 0.5, 10 * 60  # This share then does something else, and stays in the queue.
ON_A_PHONE = 0.5  # A locked phone has no connection.
HEARS_THE_TAB = 0.3  # the chance that a hidden tab's sound and title bring a player back in time
REACTS_SECONDS = 45  # the mean time to react to a notification
ANSWER_SECONDS, GAME_SECONDS, STEP_SECONDS = 120, 15 * 60, 5


@dataclass(frozen=True)
class Habits:
    is_reached: bool = True  # Otherwise a game starts at once, and a locked phone loses its place.
    allow_push: float = 0.6  # the share of members
    answers_a_call: float = 0.7  # when the opponent that they were waiting for is ready
    want_alerts: float = 1 / 3  # the share of the members who allow push
    answers_an_alert: float = 0.1


CASES = {
    "Nobody is reached": Habits(is_reached=False, want_alerts=0),
    "Waiting is free": Habits(want_alerts=0),
    "Waiting is free, with alerts": Habits(),
    "The same, if people are half as keen": Habits(True, 0.3, 0.35, 1 / 6, 0.05),
    "The same, if twice as many want and answer alerts": Habits(True, 0.6, 0.7, 2 / 3, 0.2),
}


@dataclass
class Member:
    id: int
    rating: int
    speeds: set
    has_push: bool
    wants_alerts: bool
    is_on_a_phone: bool
    told_at: int | None = None
    busy_until: float = 0


@dataclass
class Wait:
    member: Member
    speed: str
    since: int
    watches_until: float
    until: float
    is_lone: bool
    is_alerted: bool = False
    is_asked: bool = False
    back_at: float | None = None

    def is_away(self, now):
        return self.watches_until < now and not (self.back_at and self.back_at <= now)


class Club:
    def __init__(self, habits, rng):
        self.habits, self.rng, self.waits, self.arrivals = habits, rng, {}, []
        self.outcomes = Counter()
        self.members = []
        for id in range(MEMBERS):
            has_push = rng.random() < habits.allow_push
            wants_alerts = has_push and rng.random() < habits.want_alerts
            rating, speeds = round(rng.gauss(1400, 300)), set(rng.choices(SPEEDS, LIKED, k=2))
            on_a_phone = rng.random() < ON_A_PHONE
            self.members.append(Member(id, rating, speeds, has_push, wants_alerts, on_a_phone))

    def evening(self, start):
        for member in self.members:
            if self.rng.random() < VISITS_A_WEEK / 7:
                at = start + self.rng.randrange(EVENING_SECONDS)
                heapq.heappush(self.arrivals, (at, member.id, False))
        now = start
        while self.arrivals or self.waits:
            now = now + STEP_SECONDS if self.waits else max(now, self.arrivals[0][0])
            while self.arrivals and self.arrivals[0][0] <= now:
                _, id, was_told = heapq.heappop(self.arrivals)
                self.arrive(self.members[id], was_told, now)
            for wait in [each for each in self.waits.values() if each.until < now]:
                self.end(wait, "none", now)
            if len(self.waits) > 1:
                self.pair(now)
            self.alert(now)

    def arrive(self, member, was_told, now):
        """Join a queue that has somebody in it if its speed suits, and otherwise start one."""
        open = [each.speed for each in self.waits.values() if each.speed in member.speeds]
        if member.id in self.waits or member.busy_until > now or (was_told and not open):
            return
        until = watches_until = now + self.rng.expovariate(1 / WATCHES_SECONDS)
        is_kept = not member.is_on_a_phone or (self.habits.is_reached and member.has_push)
        if self.rng.random() < STAYS and is_kept:
            until += STAYS_SECONDS
        speed = open[0] if open else self.rng.choice(sorted(member.speeds))
        self.waits[member.id] = Wait(member, speed, now, watches_until, until, not open)

    def pair(self, now):
        def waiter(wait):
            found = pairing.Waiter(
                wait.member.id, wait.member.id, wait.member.rating, wait.since * 1000
            )
            is_away = self.habits.is_reached and wait.is_away(now)
            return found._replace(is_away=is_away, is_asked=wait.is_asked)

        pools = [
            [waiter(each) for each in self.waits.values() if each.speed == speed]
            for speed in SPEEDS
        ]
        plan = pairing.plan(pools, now * 1000)
        for game in plan.games:
            both = [self.waits[each.player] for each in game]
            came = all(not each.is_away(now) or self.rng.random() < HEARS_THE_TAB for each in both)
            for wait in both:
                self.end(wait, "game" if came else "abort", now)
        for wait in map(self.waits.get, plan.to_ask):
            wait.is_asked, wait.until = True, now + ANSWER_SECONDS
            chance = self.habits.answers_a_call if wait.member.has_push else HEARS_THE_TAB
            if self.rng.random() < chance:
                wait.back_at = now + self.rng.expovariate(1 / REACTS_SECONDS)

    def alert(self, now):
        for wait in self.waits.values():
            if wait.is_alerted or (now - wait.since) * 1000 < choosing.AFTER_MS:
                continue
            wait.is_alerted = True
            fitting = (
                choosing.Candidate(each.id, each.rating, each.told_at)
                for each in self.members
                if each.wants_alerts and wait.speed in each.speeds
                if each.id not in self.waits and each.busy_until <= now
            )
            for id in choosing.choose(fitting, wait.member.rating, now * 1000):
                self.members[id].told_at = now * 1000
                self.outcomes["alerts"] += 1
                if self.rng.random() < self.habits.answers_an_alert:
                    at = now + round(self.rng.expovariate(1 / REACTS_SECONDS))
                    heapq.heappush(self.arrivals, (at, id, True))

    def end(self, wait, outcome, now):
        del self.waits[wait.member.id]
        wait.member.busy_until = now + GAME_SECONDS * (outcome == "game")
        self.outcomes[outcome] += wait.is_lone


def simulate(habits, evenings=EVENINGS, seed=1):
    """Return the shares of lone players who get a game and an abort, and the alerts an evening."""
    rng, outcomes = Random(seed), Counter()
    for _ in range(evenings // 20):  # Each club is drawn afresh, and lasts for 20 evenings.
        club = Club(habits, rng)
        for day in range(20):
            club.evening(day * 24 * 60 * 60)
        outcomes += club.outcomes
    lone = outcomes["game"] + outcomes["abort"] + outcomes["none"]
    return outcomes["game"] / lone, outcomes["abort"] / lone, outcomes["alerts"] / evenings


if __name__ == "__main__":
    for name, habits in CASES.items():
        game, abort, alerts = simulate(habits)
        print(f"| {name} | {game:.1%} | {abort:.1%} | {alerts:.0f} |")
