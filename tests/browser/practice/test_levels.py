"""Plays the computer's levels against each other and against a model of a beginner.

The lots are seeded, and every level but the last searches to a fixed depth, so a run repeats.
"""

import math

from tests.browser.modules import call

# The beginner mates if that takes one move. Otherwise they take the most valuable piece on offer,
# whether or not it is defended, or promote a pawn, or else move at random.
# Between levels, a game is given to a side whose score has stayed decisive, which saves most of it.
MATCH = """
  const VALUES = { p: 1, n: 3, b: 3, r: 5, q: 9 };
  const [DECISIVE_SCORE, DECISIVE_PLIES, FIRST_LEVEL_THAT_CONVERTS] = [700, 4, 4];
  let seed = 20260101;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (moves) => moves[Math.floor(random() * moves.length)].lan;
  const appeal = ({ san, captured, promotion }) =>
    100 * san.endsWith("#") + (VALUES[captured] ?? 0) + (VALUES[promotion] ?? 0);

  function beginnersMove(node) {
    const moves = it.legalMoves(node);
    const most = Math.max(...moves.map(appeal));
    return pick(moves.filter((move) => appeal(move) === most));
  }

  const sides = given.players.map((level) => {
    const engine = new it.Engine();
    const side = { level, engine, score: 0 };
    side.search = async (node, ...rest) => {
      const lines = await engine.search(node, ...rest);
      side.score = lines[0].score;
      return lines;
    };
    return side;
  });
  const mayAdjudicate = given.players.every((level) => level >= FIRST_LEVEL_THAT_CONVERTS);

  async function whitesPoints(white, black, node) {
    const scores = [];
    while (!it.ending(node)) {
      const side = node.turn === "white" ? white : black;
      const move = side.level ? it.chooseMove(side, node, side.level, random) : beginnersMove(node);
      node = it.after(node, await move);
      scores.push(side.score);
      const last = scores.slice(-DECISIVE_PLIES);
      if (mayAdjudicate && last.every((score) => score > DECISIVE_SCORE)) return 1;
      if (mayAdjudicate && last.every((score) => score < -DECISIVE_SCORE)) return 0;
    }
    return it.ending(node) === "checkmate" ? Number(node.turn === "black") : 0.5;
  }

  const results = [];
  for (let game = 0; game < given.games; game++) {
    for (const { engine } of sides) engine.reset();
    const [white, black] = game % 2 ? sides.toReversed() : sides;
    const points = await whitesPoints(white, black, it.createRoot());
    results.push(game % 2 ? 1 - points : points);
  }
  for (const { engine } of sides) engine.close();
  return results;
"""
BEGINNER = 0
GAMES = {2: 50, 3: 50, 4: 50, 5: 50, 6: 40, 7: 30, 8: 2}


def share_won(at, player, opponent, games):
    given = {"players": [player, opponent], "games": games}
    results = call(at, "engine levels tree", MATCH, given)
    share = sum(results) / games
    gap = f"{400 * math.log10(share / (1 - share)):+.0f}" if 0 < share < 1 else "unknown"
    counts = "+{} ={} −{}".format(*map(results.count, (1, 0.5, 0)))
    print(f"\n{player or 'Beginner'} against {opponent}: {counts}, {share:.0%}, Elo gap {gap}")
    return share


def test_each_level_beats_the_one_below_it(site, window, full):
    at = window(f"{site.url}/editor")
    for level, games in GAMES.items() if full else [(2, 6)]:
        assert share_won(at, level, level - 1, games) > 0.6


def test_a_beginner_holds_their_own_against_the_first_level(site, window, full):
    at = window(f"{site.url}/editor")
    assert share_won(at, BEGINNER, 1, 50 if full else 6) >= 0.4
