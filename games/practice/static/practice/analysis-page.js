// The analysis board.

import { isPlainKey } from "../games/keyboard.js";
import { soundOf } from "../games/sounds.js";
import { spokenMove } from "../games/speech.js";
import { announce } from "../web/announcer.js";
import { copyField } from "../web/clipboard.js";
import { ask } from "../web/dialog.js";
import { byId, el, saveFile, setText } from "../web/dom.js";
import { tabStorage } from "../web/storage.js";
import { complain, toast } from "../web/toast.js";
import { bestLines } from "./best-lines.js";
import { Engine } from "./engine.js";
import { loader, titleOf } from "./game-loader.js";
import { slipOf } from "./nags.js";
import { writeGame } from "./pgn-writer.js";
import { desk, setup } from "./practice-page.js";
import { review } from "./review.js";
import { report } from "./review-report.js";
import { after, cut, isMainLine, lineFrom, makeMainLine, pathTo, plant, START } from "./tree.js";
import { treeList } from "./tree-list.js";

const MEMORY = `analysis ${setup.player} ${setup.game ?? ""}`;

const engine = new Engine();
const { board, show } = desk({
  onMove: move,
  goTo,
  words: { score: () => byId("lines").firstChild.textContent || byId("score").textContent },
  onClose: () => engine.close(),
});
const views = [treeList(byId("moves"), goTo), report(goTo)];
const showLines = bestLines(engine, board, move);
const load = loader(open);
let game;
let shown;
let reviewing = null; // The game whose review is running.

function goTo(node) {
  if (node === shown) return;
  if (node.parent === shown) soundOf(node);
  if (node.move) announce([spokenMove(node.move), node.comment || slipOf(node)?.name].join(" "));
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

/** A review holds the line that it started with, so it ends when that line is changed. */
function reshape(change) {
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
  }).catch(complain);
  if (reviewing !== mine) return;
  reviewing = null;
  drawGame();
  const marked = lineFrom(game.root).filter(slipOf).length;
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

function remember() {
  const turns = pathTo(shown).flatMap((node) => node.parent?.children.indexOf(node) ?? []);
  const worthKeeping = game.root.children.length > 0 || game.root.fen !== START;
  tabStorage.set(MEMORY, worthKeeping && { pgn: writeGame(game), turns, color: board.orientation });
}

/** What to open first: a game handed over by another page, this tab's last, or one of the site's. */
async function firstGame() {
  const handed = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (handed.pgn) {
    history.replaceState(null, "", location.pathname + location.search);
    return { pgn: handed.pgn, color: handed.color, review: handed.review };
  }
  if (tabStorage.get(MEMORY) || !setup.game) return tabStorage.get(MEMORY);
  const response = await fetch(`/api/v1/games/${setup.game}/pgn`).catch(() => null);
  if (response?.ok) return { pgn: await response.text(), color: setup.color, review: true };
  return toast("The game could not be fetched. Reload the page.");
}

byId("review").onclick = () => (reviewing ? reshape(() => {}) : runReview());
byId("promote").onclick = () => reshape(() => makeMainLine(shown));
byId("cut").onclick = () =>
  reshape(() => {
    cut(shown);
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
  if (!step || siblings.length < 2 || !isPlainKey(event)) return;
  event.preventDefault();
  goTo(siblings.at((siblings.indexOf(shown) + step) % siblings.length));
});
// A phone may drop a hidden tab with no `pagehide`.
document.addEventListener("visibilitychange", remember);
addEventListener("pagehide", remember);

open({ tags: new Map(), root: plant() });
const first = await firstGame();
if (first) {
  load(first.pgn);
  board.face(first.color === "black" ? "black" : "white");
  const follow = (node, turn) => node.children[turn] ?? node;
  goTo(first.turns?.reduce(follow, game.root) ?? lineFrom(game.root).at(-1));
  if (first.review && game.root.children.length) runReview();
}
