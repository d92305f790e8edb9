// Moves what version 0.1 kept in the browser to where it is kept now. No migration can reach it.

import { prefer } from "../players/preferences.js";
import { browserStorage, tabStorage } from "../web/storage.js";

/** Upgrades whatever is there. Call it before the page's own module reads any storage. */
export function upgradeStorage() {
  if (browserStorage.get("muted") === true && browserStorage.set("muted", null)) {
    prefer({ sound: false });
  }
  for (const key of tabStorage.keys()) {
    const [, player, game] = /^analysis (null|\d+) (\w*)$/.exec(key) ?? [];
    const board = player && tabStorage.get(key);
    if (!board) continue;
    tabStorage.set(key, null);
    // What is under a game's id may be some other game, which was opened over it.
    if (game && !board.pgn.includes(`/games/${game}"`)) continue;
    const name = game ? `analysis of ${game}` : "analysis";
    const newKey = `${name} ${player === "null" ? "visitor" : player}`;
    if (!tabStorage.get(newKey)?.pgn) tabStorage.set(newKey, board);
  }
}
