// Solving puzzles.

import { play } from "../games/sounds.js";
import { announceBeside, keepFocus } from "../web/announcer.js";
import { byId, el, fill, setText } from "../web/dom.js";
import { analysisLink } from "./pgn-writer.js";
import { desk, pause, sayMove, setup, showStatus } from "./practice-page.js";
import { count, progress, save, take } from "./progress.js";
import { after, pathTo, plant, preview, squaresOf } from "./tree.js";
import { treeList } from "./tree-list.js";

const BEAT = 550;
const OFFLINE = { message: "There is no connection to the server just now." };

const list = treeList(byId("moves"), goTo);
const { board, show } = desk({
  onMove: attempt,
  goTo,
  words: {
    hint,
    solution: reveal,
    next: () => (finished ? void fetchNext() : "Finish this one first."),
  },
});
let puzzle = null;
let root = plant();
let tip = root;
let solving = false; // Whether the board waits for the player's move.
let finished = true;
let hints = 0;

const solver = () => (root.turn === "white" ? "black" : "white");
const due = () => puzzle.moves[pathTo(tip).length - 1];

function goTo(node) {
  show(node, solving && node === tip ? solver() : null);
  list.mark(node);
}

function tell(headline, detail, look) {
  showStatus(headline, detail, look);
  announceBeside(byId("headline"), `${headline}. ${detail}`);
}

function draw() {
  list.draw(root);
  goTo(tip);
  for (const name of ["streak", "best", "solved", "level"]) {
    setText(byId(name), String(progress[name]));
  }
  byId("helps").hidden = finished;
  byId("afterwards").hidden = !finished;
  byId("analyse").hidden = byId("about").hidden = !finished || !puzzle;
}

function advance(uci) {
  tip = after(tip, uci);
  hints = 0;
  sayMove(tip);
  draw();
}

/** Waits a beat with the board locked, and says whether the same puzzle is still on it. */
async function beat() {
  const before = tip;
  solving = false;
  await pause(BEAT);
  return tip === before && !finished;
}

async function answer() {
  solving = false;
  goTo(tip);
  if (!(await beat())) return;
  solving = true;
  advance(due());
}

function fail() {
  if (!puzzle.failed) count(puzzle, false);
  puzzle.failed = true;
  save({ open: puzzle });
}

async function attempt(uci) {
  const [tried] = preview(tip, [uci]);
  const mates = tried.move.san.endsWith("#");
  if (uci !== due() && !mates) return refute(tried);
  advance(uci);
  if (mates || !due()) return succeed();
  tell("That’s it", "Keep going.", "gain");
  answer();
}

async function refute(tried) {
  fail();
  draw();
  show(tried, null);
  play("low");
  tell(`Not ${tried.move.san}`, "Try again, or look at the solution.", "loss");
  if (!(await beat())) return;
  solving = true;
  goTo(tip);
}

function succeed() {
  const clean = !puzzle.failed && !puzzle.hinted;
  if (clean) count(puzzle, true);
  play("start");
  const streak = progress.streak > 1 ? `That makes ${progress.streak} in a row.` : "Well done.";
  const unclean = puzzle.failed ? "You got there in the end." : "With a hint, your streak stands.";
  finish("Solved", clean ? streak : unclean, "gain");
}

function finish(...status) {
  [solving, finished] = [false, true];
  save({ open: null });
  const tags = puzzle.themes.map((name) => el("span", { class: "tag" }, setup.themes[name]));
  const source = puzzle.source && el("a", { href: puzzle.source, rel: "noreferrer" }, "The game");
  fill(byId("about"), el("span", {}, `Difficulty ${puzzle.rating}`), source, tags);
  byId("analyse").href = analysisLink({ tags: new Map([["Event", "Puzzle"]]), root }, solver());
  draw();
  tell(...status);
  keepFocus();
}

/** The first points at the piece, and the second at its move. */
function hint() {
  if (!solving) return "It is not your turn.";
  puzzle.hinted = true;
  save({ open: puzzle });
  goTo(tip);
  const { from, to } = squaresOf(due());
  const whole = hints++ > 0;
  board.point(whole ? { from, to } : { from });
  tell("A hint", whole ? `Move from ${from} to ${to}.` : `Move the piece on ${from}.`);
}

function reveal() {
  if (finished) return;
  fail();
  if (tip.turn !== solver()) tip = after(tip, due()); // The opponent was about to move.
  const rest = [];
  while (due()) {
    tip = after(tip, due());
    rest.push(tip);
  }
  const sans = rest.map(({ move }) => move.san).join(" ");
  finish("The solution", `${sans}. Step through it with the arrows.`);
  goTo(rest[0]);
}

function present(next) {
  take(next);
  [puzzle, root, finished] = [next, plant(next.fen), false];
  tip = root;
  board.face(solver());
  const side = solver() === "white" ? "White" : "Black";
  tell(`${side} to move`, `Find the best move for ${side}.`);
  answer();
  draw();
  keepFocus();
}

let asked = 0;

async function fetchNext() {
  const mine = ++asked;
  const { level, theme, seen } = progress;
  const url = `/puzzles/next?${new URLSearchParams({ level, theme, seen })}`;
  const found = await fetch(url)
    .then((response) => response.json())
    .catch(() => OFFLINE);
  if (mine !== asked) return;
  if (found.fen) return present(found);
  [puzzle, solving, finished] = [null, false, true];
  draw();
  tell("No puzzle", found.message);
}

byId("hint").onclick = hint;
byId("reveal").onclick = reveal;
byId("another").onclick = fetchNext;
byId("theme").onchange = ({ target }) => {
  save({ theme: target.value });
  fetchNext();
};
if (!Object.hasOwn(setup.themes, progress.theme)) save({ theme: "" });
byId("theme").value = progress.theme;
if (progress.open) present(progress.open);
else fetchNext();
draw();
