// Draws what the game page says of its two players: their names, stakes, rating changes and score
// against each other.

import { socket } from "../live/connection.js";
import { playerName } from "../players/name.js";
import { nameElement } from "../players/shown-names.js";
import { showMe } from "../players/signed-in.js";
import { points, ratingChange, showStakes, stakesAtAGlance } from "../ratings/stakes.js";
import { byId, el, fill } from "../web/dom.js";
import { gettext } from "../web/words.js";

const CLOCK_LABELS = { white: gettext("White’s clock"), black: gettext("Black’s clock") };

const withHalf = (score) => `${Math.floor(score) || (score ? "" : 0)}${score % 1 ? "½" : ""}`;

/** Describes the players' score. `others` is White's in their other games. */
function headToHead({ white, black, result, voided }, others) {
  const counted = voided ? null : result;
  const draws = others.draws + (counted === "1/2-1/2");
  const [forWhite, forBlack] = [
    others.wins + (counted === "1-0") + draws / 2,
    others.losses + (counted === "0-1") + draws / 2,
  ];
  if (others.wins + others.draws + others.losses === 0)
    return gettext("This is their first game against each other.");
  const score = el("strong", { class: "amount" }, `${withHalf(forWhite)} – ${withHalf(forBlack)}`);
  const line = [nameElement(white.name), " ", score, " ", nameElement(black.name)];
  return [el("small", {}, gettext("Head to head")), el("br"), ...line];
}

/**
 * Returns `draw`, and `fetchChanges` for when a `game.rated` message may have been missed. `bars`
 * returns each player's bar with its colour.
 */
export function gamePlayers(session, { stakes, others }, bars) {
  const { color } = session;

  function draw() {
    const { game } = session;
    const settled = Boolean(stakes) && stakes.white.change !== null;
    for (const [bar, side] of bars()) {
      const change =
        settled && gettext("Rating %(change)s", { change: points(stakes[side].change) });
      const glance = stakes && session.live && side === color && stakesAtAGlance(stakes[side]);
      fill(bar.querySelector(".sitter"), playerName(game[side]));
      fill(bar.querySelector(".glance"), change || glance);
      bar.querySelector(".glance").classList.toggle("settled", settled);
      bar.querySelector(".clock").setAttribute("aria-label", CLOCK_LABELS[side]);
    }
    fill(byId("head-to-head"), headToHead(game, others));
    const staked = stakes && (session.live || game.result);
    byId("stakes-card").hidden = !staked;
    if (staked) showStakes(byId("stakes"), game, stakes);
    if (settled) byId("stakes-card").open = true;
    // The line keeps its place from the ending on, so that the buttons do not move under a click.
    byId("change").hidden = !(color && stakes && game.result && !game.voided);
    fill(byId("change"), color && settled ? ratingChange(game[color], stakes[color]) : "\u00a0");
  }

  /** Shows what the game did to both ratings, and refreshes a player's own in the masthead. */
  async function showChanges(settled) {
    stakes = settled;
    draw();
    if (!color) return;
    const response = await fetch("/api/v1/me").catch(() => null);
    if (response?.ok) showMe(await response.json());
  }

  async function fetchChanges() {
    if (stakes?.white.change !== null) return;
    const response = await fetch(`/api/v1/games/${session.game.id}/ratings`).catch(() => null);
    if (response?.ok) showChanges(await response.json());
  }

  socket.on("game.rated", (message) => message.game === session.game.id && showChanges(message));
  return { draw, fetchChanges };
}
