"""Simulates the queue: `python -m tests.lobby.crowd` prints its waits and rating gaps.

Ratings are normal around 1400, with a deviation of 300. Everyone wants one time control, plays for
2 to 8 minutes, rests for 20 s on average and queues again. Pairs are sought as the server seeks
them: at each arrival, and once a second.
"""

import heapq
import random
import statistics

from lobby.matchmaking.pairing import Waiter, pairs


def simulate(players, minutes, seed=1):
    chance = random.Random(seed)
    ratings = [round(chance.gauss(1400, 300)) for _ in range(players)]
    arrivals = sorted((chance.randrange(300_000), player, -1) for player in range(players))
    queue, waits, gaps, repeats, now = {}, [], [], 0, 0
    while now < minutes * 60_000:
        next_second = now // 1000 * 1000 + 1000
        if arrivals and (not queue or arrivals[0][0] < next_second):
            now, player, last = heapq.heappop(arrivals)
            queue[player] = Waiter(player, "", ratings[player], now, last)
        else:
            now = next_second
        for one, other in list(pairs(list(queue.values()), now)):
            gaps.append(abs(one.rating - other.rating))
            repeats += one.last_opponent == other.player
            ends = now + chance.randrange(120_000, 480_000)
            for me, opponent in ((one, other), (other, one)):
                waits.append((now - queue.pop(me.player).since) / 1000)
                back = ends + round(chance.expovariate(1 / 20_000))
                heapq.heappush(arrivals, (back, me.player, opponent.player))
    return {
        "games": len(gaps),
        "median wait": round(statistics.median(waits), 1),
        "95th percentile wait": round(statistics.quantiles(waits, n=20)[-1], 1),
        "median gap": statistics.median(gaps),
        "95th percentile gap": round(statistics.quantiles(gaps, n=20)[-1]),
        "repeats": f"{repeats / len(gaps):.1%}",
    }


if __name__ == "__main__":
    for size, length in ((10, 6000), (1000, 120)):
        print(size, "players:", simulate(size, length))
