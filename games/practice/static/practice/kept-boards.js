// Keeps the analysis boards in the browser, so that they outlast their tabs. Each is a state, as
// `analysis-store.js` describes it. A board that the player has worked on goes only if they remove it.

import { gettext } from "../web/words.js";
import { workStore } from "./practice-page.js";

const MAX_UNTOUCHED_BOARDS = 20;
// Browsers store about 2.5 million characters for a site, which the other pages share.
const MAX_CHARACTERS = 1_600_000;

/** Says whether the player has added or changed anything on a board. */
export const isWorkedOn = ({ untouched, edits = {}, draft }) =>
  Boolean(draft) || (!untouched && Object.keys(edits).length > 0);

/** Returns what tells a board from all others. */
export const keyOf = ({ game, id }) => game ?? id;

const store = workStore(
  "analyses",
  gettext("Someone who was not signed in left comments or variations in this browser."),
  {
    defaults: { boards: [] },
    hasWork: ({ boards }) => boards.some(isWorkedOn),
  },
);

/** Returns the boards, starting with the one that was changed last. */
export const keptBoards = () => store.get().boards;

/** Returns the kept version of a board, if there is one. */
export const keptVersionOf = (board) => keptBoards().find((each) => keyOf(each) === keyOf(board));

/**
 * Returns as many of the boards as fit, or null if those that were worked on do not all fit. Steps
 * of Undo give way first, and then the oldest of the untouched boards.
 */
function thoseThatFit(boards) {
  let room = MAX_CHARACTERS;
  const fits = (value) => {
    const size = JSON.stringify(value).length;
    if (size > room) return false;
    room -= size;
    return true;
  };
  const fitsBare = (board) => fits({ ...board, undo: [] });
  if (!boards.filter(isWorkedOn).every(fitsBare)) return null;
  const untouched = boards.filter((board) => !isWorkedOn(board));
  const spared = untouched.slice(0, MAX_UNTOUCHED_BOARDS).filter(fitsBare);
  return boards
    .filter((board) => isWorkedOn(board) || spared.includes(board))
    .map((board) => (fits(board.undo) ? board : { ...board, undo: [] }));
}

/** Keeps boards in place of their earlier versions, and says whether the first was stored. */
export function keepBoards(changed) {
  const keys = changed.map(keyOf);
  const others = keptBoards().filter((board) => !keys.includes(keyOf(board)));
  const boards = thoseThatFit([...changed, ...others]);
  return Boolean(boards?.length) && keyOf(boards[0]) === keys[0] && store.update({ boards });
}

export function removeBoard(board) {
  store.update({ boards: keptBoards().filter((each) => keyOf(each) !== keyOf(board)) });
}

/** Calls `listener` whenever another tab may have changed the boards. */
export const watchBoards = (listener) => store.watch(listener);
