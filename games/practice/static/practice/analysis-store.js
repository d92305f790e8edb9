// Keeps the analysis board's state for this tab, with the earlier states that Undo goes back to. A
// state that the player has changed is also kept beyond the tab, in `kept-boards.js`.
//
// A state has the loaded text as `pgn`, the `edits` to its games, the `index` of the game in hand,
// the `turns` that lead to the shown position, the board's `color`, and the ply from which a review
// is to go on as `reviewFrom`. Its `game` is the id of the site's game that it shows, or null. Its
// `draft` is the comment that is being written on the shown position, or null.

import { PlayerStore, tabStorage } from "../web/storage.js";
import { keepBoard, keptBoard } from "./kept-boards.js";
import { setup } from "./practice-page.js";
import { START } from "./tree.js";

const MAX_UNDO_STEPS = 100;
const MAX_STORED_UNDO_STEPS = 20;
const MAX_STORED_UNDO_CHARACTERS = 1_200_000;

/** Says whether a state is more than an untouched board. */
export const hasWork = ({ pgn = START, edits = {}, draft }) =>
  pgn !== START || 0 in edits || Boolean(draft);

let earlier = [];
const stores = new Map();
/** For each game, the `revision` of the kept board that this tab's state comes from. */
const revisions = new Map();

/** Returns the store of a site's game. Each has its own, so that nothing else can take its place. */
function storeOf(game) {
  if (!stores.has(game)) {
    const name = game ? `analysis of ${game}` : "analysis";
    const store = new PlayerStore(name, setup.player, { hasWork, storage: tabStorage });
    stores.set(game, store);
  }
  return stores.get(game);
}

/** Returns what the first release stored. Under a game's id, that may be some other game. */
function storedByFirstRelease(game) {
  const state = tabStorage.get(`analysis ${setup.player} ${game ?? ""}`);
  return state && (!game || state.pgn.includes(`/games/${game}"`)) ? state : {};
}

/**
 * Returns the state that was saved for a site's game, or with null for anything else, if any. A
 * game opens as any tab last changed it. Otherwise, a tab that has its own work stays with that.
 */
export function saved(game) {
  const stored = storeOf(game).get();
  const own = stored.pgn ? stored : storedByFirstRelease(game);
  const kept = keptBoard(game);
  const isKeptNewer = kept && kept.revision !== own.revision;
  const { revision, ...state } = isKeptNewer && (game || !hasWork(own)) ? kept : own;
  revisions.set(game, revision);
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
  const revision = revisions.get(state.game);
  const saveWith = (undo) => storeOf(state.game).update({ ...state, revision, undo });
  return saveWith(recentSteps()) || saveWith([]);
}

/**
 * Saves a state that the player has changed, beyond this tab too, and says whether the browser took
 * it. If it displaces what another tab has kept meanwhile, that becomes a step for Undo.
 */
export function keep(state) {
  const { revision: replaced, undo: _, ...other } = keptBoard(state.game) ?? {};
  if (replaced !== revisions.get(state.game) && hasWork(other)) {
    earlier = [...earlier.slice(0, -1), other, ...earlier.slice(-1)];
  }
  const revision = Math.random();
  const keepWith = (undo) => keepBoard({ ...state, revision, undo });
  const isKept = keepWith(recentSteps()) || keepWith([]);
  revisions.set(state.game, keptBoard(state.game)?.revision);
  save(state);
  return isKept;
}

/** Adds a state for Undo to go back to, after the earlier ones that were saved with it. */
export function remember({ undo = [], ...state }) {
  earlier = [...earlier, ...undo, state].slice(-MAX_UNDO_STEPS);
}

/** Takes up the earlier states that were saved with this one. */
export function resumeUndo({ undo = [] }) {
  earlier = undo;
}

export const canUndo = () => earlier.length > 0;

/** Removes and returns the latest of the earlier states. */
export function takeUndo() {
  const state = earlier.at(-1);
  earlier = earlier.slice(0, -1);
  return state;
}
