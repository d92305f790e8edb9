// Runs the analysis board.

import { isPageKey } from "../games/keyboard.js";
import { shownMove } from "../games/shown-move.js";
import { playMoveSound } from "../games/sounds.js";
import { spokenMove } from "../games/speech.js";
import { announce } from "../web/announcer.js";
import { copyField } from "../web/clipboard.js";
import { ask } from "../web/dialog.js";
import { byId, el, setText } from "../web/dom.js";
import { toast, toastRefusal } from "../web/toast.js";
import { gettext, ngettext, pgettext } from "../web/words.js";
import * as store from "./analysis-store.js";
import { bestLines } from "./best-lines.js";
import { boardList } from "./board-list.js";
import { Collection } from "./collection.js";
import { Engine } from "./engine.js";
import { BadInput } from "./fen.js";
import { listGames, setUpLoading, showingErrors, titleOf } from "./game-loader.js";
import { keyOf } from "./kept-boards.js";
import { mistakeOf } from "./nags.js";
import { writeGame } from "./pgn-writer.js";
import { linkWithFen, offerToPlayFrom } from "./play-from-here.js";
import { setUpBoard, setup } from "./practice-page.js";
import { resultOf } from "./result.js";
import { Retry } from "./retry.js";
import { review } from "./review.js";
import { shownComment } from "./review-comment.js";
import { reviewReport } from "./review-report.js";
import { savePgn } from "./saving.js";
import { shownEvent } from "./shown-event.js";
import {
  after,
  createRoot,
  detach,
  ending,
  isMainLine,
  lineFrom,
  makeMainLine,
  pathTo,
  START,
} from "./tree.js";
import { treeList } from "./tree-list.js";

const NOT_SAVED = gettext(
  "This browser has no room to save the board. Use Save PGN, or remove another board.",
);
const KEPT = byId("kept").textContent;
const KEPT_HERE = gettext(
  "Comments are saved in this browser only. Use Save PGN to put them in a file.",
);
const DRAFT_PAUSE_MS = 300;
const TITLE_PLIES = 4;
const FROM_THE_END = Number.MAX_SAFE_INTEGER;

const engine = new Engine();
const { board, show } = setUpBoard({
  onMove: move,
  goTo,
  commands: {
    score: () => byId("lines").firstChild.textContent || byId("score").textContent,
    undo,
  },
  onClose: () => engine.close(),
});
const retry = new Retry(engine, { board, show, goTo, redraw: drawPosition });
const views = [treeList(byId("moves"), goTo), reviewReport(goTo, startRetry)];
const showLines = bestLines(engine, board, move);
const drawBoards = boardList(
  () => identity,
  (kept) => showingErrors(() => switchTo(kept)),
);
let collection = null; // It is null until the first game has been opened.
let index = 0; // The place in the collection of the game in hand.
let identity = { game: null }; // The `game` and `id` of the board in hand.
let untouched = true;
let game = { tags: new Map(), root: createRoot() };
let shown = game.root;
let reviewing = null; // While a review runs, this holds the ply that it goes on `from`.
let draft = null; // The comment that is being written, while its dialog is open.
let draftTimer = null;
let isKept = true; // Whether the browser took the last change.

function goTo(node) {
  if (node === shown) return;
  if (node.parent === shown) playMoveSound(node);
  if (node.move)
    announce(
      [spokenMove(node.move), shownComment(node.comment) || mistakeOf(node)?.label].join(" "),
    );
  shown = node;
  drawPosition();
}

function drawPosition() {
  if (retry.position !== shown) retry.stop();
  show(shown, shown.turn);
  for (const view of views) view.mark(shown);
  showLines(shown, reviewing !== null || retry.position !== undefined);
  offerToPlayFrom(ending(shown) ? null : shown.fen);
  byId("edit-position").href = linkWithFen("/editor", shown.fen);
  byId("fen").value = shown.fen;
  byId("cut").disabled = !shown.parent;
  byId("promote").disabled = isMainLine(shown);
}

/** Returns a game's event. A board may have been saved before its game was voided. */
function eventOf(tags) {
  return shownEvent(tags, setup.voided && identity.game === setup.game);
}

function drawGame() {
  for (const view of views) view.draw(game.root);
  byId("no-moves").hidden = game.root.children.length > 0;
  byId("review").disabled = game.root.children.length === 0;
  const scored = game.root.score !== null;
  const label = scored ? gettext("Review again") : gettext("Review the game");
  setText(byId("review"), reviewing ? gettext("Stop the review") : label);
  byId("review").classList.toggle("primary", !reviewing && !scored);
  byId("progress").hidden = !reviewing;
  byId("undo").disabled = !store.canUndo();
  const known = [resultOf(game), eventOf(game.tags), game.tags.get("Date") ?? "?"];
  setText(byId("headline"), titleOf(game.tags) ?? gettext("Analysis board"));
  setText(byId("detail"), known.filter((text) => /^[^?*]/.test(text)).join(" · "));
  drawPosition();
}

/** Names the board by its players, or else by its event and its first moves. */
function titleInList() {
  const event = shownEvent(game.tags);
  const sans = lineFrom(game.root)
    .slice(1, TITLE_PLIES + 1)
    .map(({ move }) => shownMove(move.san));
  return (
    titleOf(game.tags) ??
    ([event, sans.join(" ")].filter(Boolean).join(": ") || gettext("A position"))
  );
}

/** Describes all that the page shows, as `analysis-store.js` keeps it. */
function currentState() {
  const turns = pathTo(shown).flatMap((node) => node.parent?.children.indexOf(node) ?? []);
  const { text: pgn, edits } = collection;
  const reviewFrom = reviewing?.from ?? null;
  const color = board.orientation;
  const title = titleInList();
  return { ...identity, untouched, title, pgn, edits, index, turns, color, reviewFrom, draft };
}

function noteWhetherKept(isTaken) {
  if (isKept && !isTaken) toast(NOT_SAVED);
  isKept = isTaken;
  setText(byId("kept"), isKept ? KEPT : NOT_SAVED);
}

/** Saves what the page shows for this tab. */
function save() {
  if (collection && !store.save(currentState())) noteWhetherKept(false);
}

/** Saves a change that the player has made, so that it outlasts the tab. */
function keep() {
  if (collection) noteWhetherKept(store.keep(currentState()));
  byId("undo").disabled = !store.canUndo();
  drawBoards();
}

/** Keeps the draft of a comment, if more has been typed since it was last kept. */
function keepDraft() {
  if (draftTimer === null) return;
  clearTimeout(draftTimer);
  draftTimer = null;
  keep();
}

function saveBeforeLeaving() {
  keepDraft();
  save();
}

/**
 * Shows a state, and has the address follow it. If its game cannot be read, it throws `BadInput`
 * before anything has changed. Otherwise it first calls `beforeChange`.
 */
function open(state, beforeChange = () => {}) {
  const games = new Collection(state.pgn, state.edits, collection);
  const opened =
    "index" in state ? { index: state.index, game: games.read(state.index) } : games.readFirst();
  beforeChange();
  [collection, untouched, reviewing] = [games, Boolean(state.untouched), null];
  identity = { game: state.game, id: state.id };
  ({ game, index } = opened);
  const follow = (node, turn) => node.children[turn] ?? node;
  shown = state.turns?.reduce(follow, game.root) ?? lineFrom(game.root).at(-1);
  if (state.color) board.face(state.color === "black" ? "black" : "white");
  history.replaceState(null, "", addressOf(identity));
  drawBoards();
  listGames(collection, index);
  setText(byId("changed"), game.note ?? "");
  byId("changed").hidden = !game.note;
  if (state.reviewFrom != null && game.root.children.length) runReview(state.reviewFrom);
  else drawGame();
  if (state.draft != null && draft === null) editComment(state.draft);
  save();
}

function addressOf({ game }) {
  if (!game) return location.pathname;
  return location.pathname + (game.startsWith("#") ? game : `?game=${game}`);
}

/** Shows a saved state, or a blank board for null, and takes up its steps for Undo. */
function resume(saved) {
  const state = saved ?? store.newBoard(START);
  open(state, () => store.takeUp(state));
}

/**
 * Shows another board. Undo leads back to the present one from a board that is new, and from any
 * board if the browser could not keep the present one.
 */
function switchTo(state) {
  const left = collection && currentState();
  const leadsBack = left && store.hasContent(left) && (!state.undo || !isKept);
  resume(leadsBack ? { ...state, undo: [...(state.undo ?? []), store.asStep(left)] } : state);
  keep();
}

function loadText(pgn) {
  switchTo({ ...store.newBoard(pgn), turns: [] });
}

function pick(place) {
  listGames(collection, index); // The picker goes back if that game cannot be read.
  open({ ...currentState(), index: place, turns: [], reviewFrom: null });
}

/** Finds one of the site's games, as it was last saved or else from the server. */
async function siteGameState(id, color) {
  const saved = store.saved(id);
  if (saved) return saved;
  const response = await fetch(`/api/v1/games/${id}/pgn`).catch(() => null);
  if (response?.status === 404)
    throw new BadInput(gettext("This game was not found on this site."));
  if (!response?.ok)
    throw new BadInput(gettext("The game could not be loaded. Press Load to try again."));
  return { ...store.newBoard(await response.text(), id), color, reviewFrom: FROM_THE_END };
}

/** Applies a change to the game in hand, as one step for Undo. A review is not the player's work. */
function edit(change, { isReview = false } = {}) {
  if (!collection) return drawGame();
  store.remember(currentState());
  untouched &&= isReview;
  change();
  collection.keep(index, game);
  drawGame();
  keep();
}

function startRetry(mistakes) {
  if (reviewing) stopReview();
  engine.stop();
  retry.start(mistakes);
}

function move(uci) {
  if (retry.position) return void retry.attempt(uci).catch(toastRefusal);
  const known = shown.children.find((child) => child.move.lan === uci);
  if (known) goTo(known);
  else edit(() => goTo(after(shown, uci)));
}

/** Applies a change to the main line. It ends any review, which would keep the old line. */
function editMainLine(change) {
  edit(() => {
    reviewing = null;
    change();
  });
}

async function runReview(from) {
  const mine = { from };
  retry.stop();
  reviewing = mine;
  byId("progress").value = 0;
  drawGame();
  const finished = await review(engine, game.root, from, (share, next) => {
    if (reviewing !== mine) return;
    mine.from = next;
    collection.keep(index, game);
    byId("progress").value = share;
    for (const view of views) {
      view.draw(game.root);
      view.mark(shown);
    }
  }).catch(toastRefusal);
  if (reviewing !== mine) return;
  stopReview();
  const marked = lineFrom(game.root).filter(mistakeOf).length;
  if (finished)
    announce(
      ngettext(
        "The review is done. It marked %(count)s move.",
        "The review is done. It marked %(count)s moves.",
        marked,
      ),
    );
}

function stopReview() {
  reviewing = null;
  drawGame();
  save();
}

/** Asks for the shown position's comment, starting from `text`. What is typed outlasts the page. */
async function editComment(text) {
  const node = shown;
  const field = el(
    "textarea",
    { name: "text", rows: 4, "aria-label": pgettext("noun", "Comment") },
    text,
  );
  field.oninput = () => {
    draft = field.value;
    draftTimer ??= setTimeout(keepDraft, DRAFT_PAUSE_MS);
  };
  draft = text;
  const title = node.move
    ? gettext("Comment on %(move)s", { move: shownMove(node.move.san) })
    : gettext("Comment on the game");
  const where = el("small", {}, isKept ? KEPT_HERE : NOT_SAVED);
  const answer = await ask(title, [field, where], { save: [gettext("Save"), "primary"] });
  draft = null;
  if (!answer) return keep();
  edit(() => {
    node.comment = answer.text.replace(/\s+/g, " ").trim();
  });
}

function undo() {
  if (!store.canUndo()) return gettext("There is nothing to undo.");
  showingErrors(() => {
    const step = store.takeUndo();
    if (keyOf(step) === keyOf(identity)) open(step);
    else resume(store.latestOf(step));
    keep();
  });
  announce(gettext("The last change was undone."));
}

/** Returns the board of the game that follows the # in the address, or null if there is none. */
function linkedState() {
  const { pgn, color, review } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!pgn) return null;
  const game = `#${new URLSearchParams({ pgn })}`;
  const reviewFrom = review ? FROM_THE_END : null;
  return store.saved(game) ?? { ...store.newBoard(pgn, game), color, reviewFrom };
}

/** Fetches the site's game that the page was asked for, if there is one. */
async function askedState() {
  if (!setup.game) return null;
  byId("paste").elements.text.value = location.href; // If the fetch fails, Load tries it again.
  const state = await siteGameState(setup.game, setup.color);
  byId("paste").reset();
  return state;
}

/** Opens the game that the address names, if it names one. */
async function openAddressedGame() {
  const state = linkedState() ?? (await askedState());
  if (!state || collection) return; // The player may have loaded something else meanwhile.
  resume(state);
  // With every move deleted, it would no longer be the game that was asked for.
  const original = new Collection(state.pgn, {}, collection).read(index);
  if (!game.root.children.length && original.root.children.length) {
    store.remember(currentState());
    open({ ...identity, pgn: state.pgn, untouched: true, reviewFrom: FROM_THE_END });
    keep();
  }
}

byId("review").onclick = () =>
  reviewing ? stopReview() : edit(() => runReview(FROM_THE_END), { isReview: true });
byId("promote").onclick = () => editMainLine(() => makeMainLine(shown));
byId("cut").onclick = () =>
  editMainLine(() => {
    detach(shown);
    shown = shown.parent;
  });
byId("comment").onclick = () => editComment(shown.comment);
byId("undo").onclick = undo;
byId("clear").onclick = () => showingErrors(() => loadText(START));
byId("download").onclick = () => savePgn(game, collection);
byId("copy-fen").onclick = () => copyField(byId("fen"), gettext("The FEN has been copied."));
byId("copy-pgn").onclick = () => {
  const field = byId("paste").elements.text;
  field.value = writeGame(game);
  copyField(field, gettext("The PGN has been copied."));
};
addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const siblings = shown.parent?.children ?? [];
  if (!step || siblings.length < 2 || !isPageKey(event)) return;
  event.preventDefault();
  goTo(siblings.at((siblings.indexOf(shown) + step) % siblings.length));
});
setUpLoading({
  onText: loadText,
  onLink: async (id) => switchTo(await siteGameState(id)),
  onPick: pick,
});
// A phone may drop a hidden tab with no `pagehide`.
document.addEventListener("visibilitychange", () => document.hidden && saveBeforeLeaving());
addEventListener("pagehide", saveBeforeLeaving);
// Back can return to this page as it was, after a later visit in this tab has changed the board.
addEventListener("pageshow", ({ persisted }) => persisted && resume(store.saved(identity.game)));
// A link that differs only after the # does not load the page again.
addEventListener("hashchange", () => byId(location.hash.slice(1)) || location.reload());

drawGame();
await showingErrors(openAddressedGame);
if (!collection) resume(store.saved(null));
