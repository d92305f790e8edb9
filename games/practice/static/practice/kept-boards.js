// Keeps the boards that a player has worked on in the browser, so that they outlast their tabs.
// There is one for each of the site's games, and one for anything else. Each is a state, as
// `analysis-store.js` describes it.

import { PlayerStore } from "../web/storage.js";
import { setup } from "./practice-page.js";

const MAX_BOARDS = 100;
// Browsers store about 2.5 million characters for a site, which the other pages share.
const MAX_CHARACTERS = 1_600_000;

const store = new PlayerStore("analyses", setup.player, {
  defaults: { boards: [] }, // The one that was changed last comes first.
  hasWork: ({ boards }) => boards.length > 0,
});

/** Returns the board that is kept for a site's game, or with null for anything else, if any. */
export function keptBoard(game) {
  return store.get().boards.find((board) => board.game === game);
}

/** Returns as many of the boards as fit. Steps of Undo give way first, and then the oldest boards. */
function thoseThatFit(boards) {
  let room = MAX_CHARACTERS;
  const fits = (value) => {
    const size = JSON.stringify(value).length;
    if (size > room) return false;
    room -= size;
    return true;
  };
  const fitting = boards.slice(0, MAX_BOARDS).filter((board) => fits({ ...board, undo: [] }));
  return fitting.map((board) => (fits(board.undo) ? board : { ...board, undo: [] }));
}

/** Keeps a board in place of its earlier self, and says whether the browser took it. */
export function keepBoard(board) {
  const others = store.get().boards.filter(({ game }) => game !== board.game);
  const boards = thoseThatFit([board, ...others]);
  return boards[0]?.game === board.game && store.update({ boards });
}
