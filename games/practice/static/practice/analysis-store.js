// Keeps the analysis board's state for this tab, with the earlier states that Undo goes back to. A
// state that the player has changed is also kept beyond the tab, in `kept-boards.js`.
//
// A state has the loaded text as `pgn`, the `edits` to its games, the `index` of the game in hand,
// the `turns` that lead to the shown position, the board's `color`, and the ply from which a review
// is to go on as `reviewFrom`. Its `draft` is the comment that is being written on the shown
// position, or null. It is `untouched` until the player changes a move or a comment.
//
// Its `game` says what it was opened for. That is the id of a game on this site, or the `#pgn=…` of
// a link. It is null for what the player loaded or began here, and such a board has an `id` instead.

import { PlayerStore, tabStorage } from "../web/storage.js";
import { gettext } from "../web/words.js";
import {
  isWorkedOn,
  keepBoards,
  keptBoards,
  keptVersionOf,
  keyOf,
  removeBoard,
} from "./kept-boards.js";
import { setup } from "./practice-page.js";
import { START } from "./tree.js";

const MAX_UNDO_STEPS = 100;
const MAX_STORED_UNDO_STEPS = 20;
const MAX_STORED_UNDO_CHARACTERS = 1_200_000;

/** Says whether a state is more than a blank board. */
export const hasContent = ({ pgn = START, edits = {}, draft }) =>
  pgn !== START || 0 in edits || Boolean(draft);

const newId = () => Math.random().toString(36).slice(2);

/** Returns the state of a board that has just been opened, for a `game` or else as the player's own. */
export const newBoard = (pgn, game = null) => ({ pgn, game, id: newId(), untouched: true });

let earlier = [];
let revision; // That of the kept board which this tab's state comes from.
const stores = new Map();

/** Returns this tab's store for a `game`. Each has its own, so that nothing can take its place. */
function storeOf(game) {
  if (!stores.has(game)) {
    const name = game ? `analysis of ${game}` : "analysis";
    stores.set(game, new PlayerStore(name, setup.player, { storage: tabStorage }));
  }
  return stores.get(game);
}

/**
 * Returns the state that was saved for a `game`, if any, as any tab last changed it. For null, a tab
 * stays with its own board, and one that has none gets the board that was changed last.
 */
export function saved(game) {
  const own = storeOf(game).get();
  const kept = keptBoards().find((board) => board.game === game);
  const isKeptNewer = kept && kept.revision !== own.revision;
  const state = isKeptNewer && (game || !hasContent(own)) ? kept : own;
  return state.pgn ? { ...state, game } : null;
}

/** Returns as many of the latest earlier states as are worth storing. */
function recentSteps() {
  let room = MAX_STORED_UNDO_CHARACTERS;
  const recent = earlier.slice(-MAX_STORED_UNDO_STEPS);
  const tooOld = recent.findLastIndex(({ pgn, edits = {} }) => {
    room -= Object.values(edits).reduce((sum, text) => sum + text.length, pgn.length);
    return room < 0;
  });
  return recent.slice(tooOld + 1);
}

/** Saves a state for this tab, with as many earlier ones as fit. Says whether the browser took it. */
export function save(state) {
  const saveWith = (undo) => storeOf(state.game).update({ ...state, revision, undo });
  return saveWith(recentSteps()) || saveWith([]);
}

const workOf = ({ edits, draft }) => JSON.stringify([edits, draft]);

/**
 * Saves a state that the player has changed, beyond this tab too, and says whether the browser took
 * it. If another tab has worked on the same board meanwhile, its version becomes a board of its own.
 */
export function keep(state) {
  const kept = keptVersionOf(state);
  const isSame = kept && workOf(kept) === workOf(state);
  const isRival = kept && !isSame && kept.revision !== revision && isWorkedOn(kept);
  const title = gettext("%(title)s (from another tab)", { title: kept?.title ?? state.title });
  const copies = isRival ? [{ ...kept, game: null, id: newId(), title, undo: [] }] : [];
  const version = isSame ? kept : { revision: newId(), changedAt: Date.now() };
  const board = { ...state, revision: version.revision, changedAt: version.changedAt };
  const keepWith = (undo) => keepBoards([{ ...board, undo }, ...copies]);
  const isKept = keepWith(recentSteps()) || keepWith([]);
  if (keptVersionOf(state)?.revision === board.revision) revision = board.revision;
  save(state);
  return isKept;
}

/** Removes a board from the browser and from this tab. */
export function remove(board) {
  removeBoard(board);
  const store = storeOf(board.game);
  if (keyOf(store.get()) === keyOf(board)) store.clear();
}

/** Returns a state of the board in hand as a step for Undo. */
export const asStep = (state) => ({ ...state, revision });

/** Adds a state for Undo to go back to. */
export function remember(state) {
  earlier = [...earlier, state].slice(-MAX_UNDO_STEPS);
}

/** Takes up a board, with the earlier states that were saved with it. */
export function takeUp(state) {
  [earlier, revision] = [state.undo ?? [], state.revision];
}

/** Returns the board that a step of Undo leads back to, with any change that it has had since. */
export function latestOf(step) {
  const kept = keptVersionOf(step);
  return kept && kept.revision !== step.revision ? kept : { ...step, undo: kept?.undo };
}

export const canUndo = () => earlier.length > 0;

/** Removes and returns the latest of the earlier states. */
export function takeUndo() {
  const state = earlier.at(-1);
  earlier = earlier.slice(0, -1);
  return state;
}
