// Runs the puzzles page.

import { shownMove } from "../games/shown-move.js";
import { play } from "../games/sounds.js";
import { announceBeside, keepFocus } from "../web/announcer.js";
import { byId, el, fill, setText } from "../web/dom.js";
import { gettext, ngettext } from "../web/words.js";
import { goalOf } from "./goal.js";
import { analysisLink } from "./pgn-writer.js";
import { announceMove, setUpBoard, setup, showStatus, sleep } from "./practice-page.js";
import {
  progress,
  recordEnd,
  recordFailure,
  recordHint,
  startPuzzle,
  startPuzzleOfTheDay,
} from "./progress.js";
import { after, createRoot, pathTo, preview, squaresOf } from "./tree.js";
import { treeList } from "./tree-list.js";

const MOVE_DELAY_MS = 550;
const OFFLINE = { message: gettext("There is no connection to the server right now.") };

const list = treeList(byId("moves"), goTo);
const { board, show } = setUpBoard({
  onMove: attempt,
  goTo,
  commands: {
    hint,
    solution: reveal,
    next: () => (finished ? void showNext() : gettext("Finish this puzzle first.")),
  },
});
let puzzle = null;
let root = createRoot();
let tip = root;
let solving = false; // Whether the board waits for the player's move.
let finished = true;
let hints = 0;

const solver = () => (root.turn === "white" ? "black" : "white");
const expectedMove = () => puzzle.moves[pathTo(tip).length - 1];

function goTo(node) {
  show(node, solving && node === tip ? solver() : null);
  list.mark(node);
}

function announceStatus(headline, detail, className) {
  showStatus(headline, detail, className);
  announceBeside(byId("headline"), `${headline}. ${detail}`);
}

function drawProgress() {
  const now = progress.get();
  for (const name of ["streak", "best", "solved", "level"]) setText(byId(name), String(now[name]));
  byId("theme").value = Object.hasOwn(setup.themes, now.theme) ? now.theme : "";
}

function draw() {
  list.draw(root);
  goTo(tip);
  drawProgress();
  byId("helps").hidden = finished;
  byId("afterwards").hidden = !finished;
  byId("analyse").hidden = byId("about").hidden = !finished || !puzzle;
}

function advance(uci) {
  tip = after(tip, uci);
  hints = 0;
  announceMove(tip);
  draw();
}

/** Locks the board for a moment, and resolves with whether the same position is still in play. */
async function waitLocked() {
  const before = tip;
  solving = false;
  await sleep(MOVE_DELAY_MS);
  return tip === before && !finished;
}

async function playOpponentMove() {
  solving = false;
  goTo(tip);
  if (!(await waitLocked())) return;
  solving = true;
  advance(expectedMove());
}

/** Checks the player's move. Any mate is accepted, even if the solution gives another. */
async function attempt(uci) {
  const [tried] = preview(tip, [uci]);
  const mates = tried.move.san.endsWith("#");
  if (uci !== expectedMove() && !mates) return showWrongMove(tried);
  advance(uci);
  if (mates || !expectedMove()) return succeed();
  announceStatus(gettext("That’s right"), gettext("Keep going."), "gain");
  playOpponentMove();
}

async function showWrongMove(tried) {
  recordFailure(puzzle);
  draw();
  show(tried, null);
  play("low");
  announceStatus(
    gettext("Not %(move)s", { move: shownMove(tried.move.san) }),
    gettext("Try again, or look at the solution."),
    "loss",
  );
  if (!(await waitLocked())) return;
  solving = true;
  goTo(tip);
}

function praise({ open, streak }) {
  if (open?.repeated)
    return gettext("You have seen this puzzle before, so your streak stays the same.");
  if (open?.failed) return gettext("You got there in the end.");
  if (open?.hinted) return gettext("You used a hint, so your streak stays the same.");
  return streak > 0
    ? ngettext("That makes %(count)s in a row.", "That makes %(count)s in a row.", streak + 1)
    : gettext("Well done.");
}

function succeed() {
  play("start");
  finish(gettext("Solved"), praise(progress.get()), "gain");
}

function finish(...status) {
  [solving, finished] = [false, true];
  recordEnd(puzzle);
  const tags = puzzle.themes.map((name) => el("span", { class: "tag" }, setup.themes[name]));
  const source =
    puzzle.source && el("a", { href: puzzle.source, rel: "noreferrer" }, gettext("The game"));
  fill(
    byId("about"),
    el("span", {}, gettext("Difficulty %(rating)s", { rating: puzzle.rating })),
    source,
    tags,
  );
  byId("analyse").href = analysisLink({ tags: new Map([["Event", "Puzzle"]]), root }, solver());
  draw();
  announceStatus(...status);
  keepFocus();
}

/** Gives a hint. The first for a move points at the piece, and the second shows the move. */
function hint() {
  if (!solving) return gettext("It is not your turn.");
  recordHint(puzzle);
  goTo(tip);
  const { from, to } = squaresOf(expectedMove());
  const whole = hints++ > 0;
  board.point(whole ? { from, to } : { from });
  announceStatus(
    gettext("A hint"),
    whole
      ? gettext("Move from %(from)s to %(to)s.", { from, to })
      : gettext("Move the piece on %(from)s.", { from }),
  );
}

/** Shows the rest of the solution, and counts the puzzle as failed. */
function reveal() {
  if (finished) return;
  recordFailure(puzzle);
  if (tip.turn !== solver()) tip = after(tip, expectedMove()); // The opponent was about to move.
  const rest = [];
  while (expectedMove()) {
    tip = after(tip, expectedMove());
    rest.push(tip);
  }
  const moves = rest.map(({ move }) => shownMove(move.san)).join(" ");
  finish(
    gettext("The solution"),
    gettext("%(moves)s. Use the arrows to see each move.", { moves }),
  );
  goTo(rest[0]);
}

function present(next) {
  [puzzle, root, finished] = [next, createRoot(next.fen), false];
  [tip, hints] = [root, 0];
  board.face(solver());
  const headline = solver() === "white" ? gettext("White to move") : gettext("Black to move");
  announceStatus(headline, goalOf(puzzle.themes, progress.get().theme));
  playOpponentMove();
  draw();
  keepFocus();
}

let asked = 0;

/** Shows the open puzzle, which another tab may have started, or else fetches a new one. */
async function showNext() {
  const mine = ++asked;
  const found = progress.get().open ?? (await fetchPuzzle());
  if (mine !== asked) return;
  if (found.fen && !progress.get().open) startPuzzle(found);
  if (progress.get().open) return present(progress.get().open);
  [puzzle, solving, finished] = [null, false, true];
  draw();
  announceStatus(gettext("No puzzle"), found.message);
}

function fetchPuzzle() {
  const { level, seen } = progress.get();
  return fetch(`/puzzles/next?${new URLSearchParams({ level, theme: byId("theme").value, seen })}`)
    .then((response) => response.json())
    .catch(() => OFFLINE);
}

/** Gives up the open puzzle for one of the new theme, unless that would be a way to save a streak. */
function changeTheme({ target }) {
  progress.update({ theme: target.value });
  if (progress.get().streak === 0) progress.update({ open: null });
  if (finished || !progress.get().open) showNext();
  else
    announceStatus(
      gettext("Finish this puzzle to keep your streak"),
      gettext("The new theme starts after this puzzle."),
    );
}

byId("hint").onclick = hint;
byId("reveal").onclick = reveal;
byId("another").onclick = showNext;
byId("theme").onchange = changeTheme;
progress.watch(() => {
  drawProgress();
  if (!finished && progress.get().open?.id !== puzzle.id) showNext();
});
if (setup.today) {
  history.replaceState(null, "", location.pathname); // A reload goes on from where the player is.
  startPuzzleOfTheDay(setup.today);
}
draw();
showNext();
