// Runs the analysis board.

import { isPageKey } from "../games/keyboard.js";
import { playMoveSound } from "../games/sounds.js";
import { spokenMove } from "../games/speech.js";
import { announce } from "../web/announcer.js";
import { copyField } from "../web/clipboard.js";
import { ask } from "../web/dialog.js";
import { byId, el, saveFile, setText } from "../web/dom.js";
import { tabStorage } from "../web/storage.js";
import { toast, toastRefusal } from "../web/toast.js";
import { bestLines } from "./best-lines.js";
import { Engine } from "./engine.js";
import { loader, titleOf } from "./game-loader.js";
import { mistakeOf } from "./nags.js";
import { writeGame } from "./pgn-writer.js";
import { setUpBoard, setup } from "./practice-page.js";
import { review } from "./review.js";
import { reviewReport } from "./review-report.js";
import {
  after,
  createRoot,
  detach,
  isMainLine,
  lineFrom,
  makeMainLine,
  pathTo,
  START,
} from "./tree.js";
import { treeList } from "./tree-list.js";

const STORAGE_KEY = `analysis ${setup.player} ${setup.game ?? ""}`;

const engine = new Engine();
const { board, show } = setUpBoard({
  onMove: move,
  goTo,
  commands: { score: () => byId("lines").firstChild.textContent || byId("score").textContent },
  onClose: () => engine.close(),
});
const views = [treeList(byId("moves"), goTo), reviewReport(goTo)];
const showLines = bestLines(engine, board, move);
const load = loader(open);
let game;
let shown;
let reviewing = null; // The game whose review is running.

function goTo(node) {
  if (node === shown) return;
  if (node.parent === shown) playMoveSound(node);
  if (node.move) announce([spokenMove(node.move), node.comment || mistakeOf(node)?.name].join(" "));
  shown = node;
  drawPosition();
}

function drawPosition() {
  show(shown, shown.turn);
  for (const view of views) view.mark(shown);
  showLines(shown, reviewing !== null);
  byId("fen").value = shown.fen;
  byId("cut").disabled = !shown.parent;
  byId("promote").disabled = isMainLine(shown);
}

function drawGame() {
  for (const view of views) view.draw(game.root);
  byId("no-moves").hidden = game.root.children.length > 0;
  byId("review").disabled = game.root.children.length === 0;
  const scored = game.root.score !== null;
  const label = scored ? "Review again" : "Review the game";
  setText(byId("review"), reviewing ? "Stop the review" : label);
  byId("review").classList.toggle("primary", !reviewing && !scored);
  byId("progress").hidden = !reviewing;
  drawPosition();
}

function open(opened) {
  [game, shown, reviewing] = [opened, opened.root, null];
  const known = ["Result", "Event", "Date"].map((name) => game.tags.get(name) ?? "?");
  setText(byId("headline"), titleOf(game.tags) ?? "Analysis board");
  setText(byId("detail"), known.filter((text) => !/^[?*]/.test(text)).join(" · "));
  drawGame();
}

function move(uci) {
  goTo(after(shown, uci));
  drawGame();
}

/** Applies a change to the tree and redraws. It ends any review, which would keep the old line. */
function editTree(change) {
  reviewing = null;
  change();
  drawGame();
}

async function runReview() {
  const mine = { ...game };
  reviewing = mine;
  byId("progress").value = 0;
  drawGame();
  const finished = await review(engine, game.root, (share) => {
    byId("progress").value = share;
    for (const view of views) {
      view.draw(game.root);
      view.mark(shown);
    }
  }).catch(toastRefusal);
  if (reviewing !== mine) return;
  reviewing = null;
  drawGame();
  const marked = lineFrom(game.root).filter(mistakeOf).length;
  if (finished) announce(`The review is done. Moves marked: ${marked}.`);
}

async function editComment() {
  const node = shown;
  const field = el("textarea", { name: "text", rows: 4, "aria-label": "Comment" }, node.comment);
  const title = node.move ? `Comment on ${node.move.san}` : "Comment on the game";
  const answer = await ask(title, field, { save: ["Save", "primary"] });
  if (answer) node.comment = answer.text.replace(/\s+/g, " ").trim();
  drawGame();
}

function download() {
  saveFile(new Blob([writeGame(game)], { type: "application/x-chess-pgn" }), "analysis.pgn");
}

/** Saves the game, the shown position and the board's orientation for this tab. */
function saveState() {
  const turns = pathTo(shown).flatMap((node) => node.parent?.children.indexOf(node) ?? []);
  const worthKeeping = game.root.children.length > 0 || game.root.fen !== START;
  tabStorage.set(
    STORAGE_KEY,
    worthKeeping && { pgn: writeGame(game), turns, color: board.orientation },
  );
}

/**
 * Finds the game to open first. In order of preference, that is one passed in the address by
 * another page, the one that this tab last showed, or the site's game that the page was asked for.
 */
async function firstGame() {
  const handed = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (handed.pgn) {
    history.replaceState(null, "", location.pathname + location.search);
    return { pgn: handed.pgn, color: handed.color, review: handed.review };
  }
  if (tabStorage.get(STORAGE_KEY) || !setup.game) return tabStorage.get(STORAGE_KEY);
  const response = await fetch(`/api/v1/games/${setup.game}/pgn`).catch(() => null);
  if (response?.ok) return { pgn: await response.text(), color: setup.color, review: true };
  return toast("The game could not be fetched. Reload the page.");
}

byId("review").onclick = () => (reviewing ? editTree(() => {}) : runReview());
byId("promote").onclick = () => editTree(() => makeMainLine(shown));
byId("cut").onclick = () =>
  editTree(() => {
    detach(shown);
    shown = shown.parent;
  });
byId("comment").onclick = editComment;
byId("clear").onclick = async () => {
  const sure = () => ask("Clear the board and its moves?", null, { yes: ["Clear", "danger"] });
  if (!game.root.children.length || (await sure())) load(START);
};
byId("download").onclick = download;
byId("copy-fen").onclick = () => copyField(byId("fen"), "FEN");
byId("copy-pgn").onclick = () => {
  const field = byId("paste").elements.text;
  field.value = writeGame(game);
  copyField(field, "PGN");
};
addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const siblings = shown.parent?.children ?? [];
  if (!step || siblings.length < 2 || !isPageKey(event)) return;
  event.preventDefault();
  goTo(siblings.at((siblings.indexOf(shown) + step) % siblings.length));
});
// A phone may drop a hidden tab with no `pagehide`.
document.addEventListener("visibilitychange", saveState);
addEventListener("pagehide", saveState);

open({ tags: new Map(), root: createRoot() });
const first = await firstGame();
if (first) {
  load(first.pgn);
  board.face(first.color === "black" ? "black" : "white");
  const follow = (node, turn) => node.children[turn] ?? node;
  goTo(first.turns?.reduce(follow, game.root) ?? lineFrom(game.root).at(-1));
  if (first.review && game.root.children.length) runReview();
}
