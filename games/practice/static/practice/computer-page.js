// Runs a game against the computer.

import { asTyped } from "../games/notation.js";
import { shownMove } from "../games/shown-move.js";
import { play } from "../games/sounds.js";
import { spokenMove } from "../games/speech.js";
import { verdict } from "../games/status.js";
import { other } from "../games/turns.js";
import { myName } from "../players/signed-in.js";
import { announce, announceBeside, keepFocus } from "../web/announcer.js";
import { ask } from "../web/dialog.js";
import { byId, el, fill, setText } from "../web/dom.js";
import { toast } from "../web/toast.js";
import { gettext, pgettext } from "../web/words.js";
import { Engine, loadingNote } from "./engine.js";
import { BadInput, readPosition } from "./fen.js";
import { chooseMove, LEVELS } from "./levels.js";
import { analysisLink } from "./pgn-writer.js";
import { announceMove, setUpBoard, showStatus, sleep, workStore } from "./practice-page.js";
import { after, createRoot, detach, ending, pathTo, preview, START } from "./tree.js";
import { treeList } from "./tree-list.js";

const MIN_REPLY_MS = 450; // An instant reply is hard to see.
const OTHER_TAB_REPLY_MS = 3000; // The tab in which the move was made should reply first.
const HINT_LIMIT = "depth 12";

// `helped` is set by a hint, a take-back, analysis, a set position or a change of level. A win then
// earns no tick.
const store = workStore(
  "computer",
  gettext("Someone who was not signed in left a game against the computer in this browser."),
  {
    defaults: {
      ...{ level: 2, choice: "white", color: "white", helped: false, beaten: [] },
      ...{ fen: START, moves: [] },
    },
    hasWork: ({ moves, color, beaten }) =>
      beaten.length > 0 || moves.length > Number(color === "black"),
  },
);
const engine = new Engine();
const list = treeList(byId("moves"), goTo);
const { board, show } = setUpBoard({
  onMove: move,
  goTo,
  commands: { hint, back: takeBack },
  onFlip: draw,
  onClose: () => engine.close(),
});
let game = store.get(); // It is changed only by `save` and `resume`.
let root = createRoot();
let tip = root;
let shown = root;
let engineError = "";

const ownMoves = () => pathTo(tip).filter(({ move, turn }) => move && turn !== game.color);
const won = () => ending(tip) === "checkmate" && tip.turn !== game.color;

function result() {
  const reason = ending(tip);
  if (reason !== "checkmate") return reason && "1/2-1/2";
  return tip.turn === "black" ? "1-0" : "0-1";
}

function status() {
  if (result()) return verdict({ result: result(), reason: ending(tip) }, game.color);
  if (engineError) return [gettext("The computer cannot play"), engineError];
  if (shown !== tip)
    return [gettext("An earlier position"), gettext("Go to the last move to continue the game.")];
  const loading = loadingNote(engine);
  if (tip.turn === game.color) {
    return [gettext("Your move"), loading ?? (tip.check ? gettext("You are in check.") : "")];
  }
  return loading
    ? [gettext("The computer is getting ready"), loading]
    : [gettext("The computer is thinking"), ""];
}

function gameForPgn() {
  const tags = new Map([
    ["Event", "Game against the computer"],
    ["White", "Computer"],
    ["Black", "Computer"],
    ["Result", result() ?? "*"],
  ]);
  const [me, it] = game.color === "white" ? ["White", "Black"] : ["Black", "White"];
  tags.set(me, myName ?? "You").set(it, `Computer, level ${game.level}`);
  return { tags, root };
}

function goTo(node) {
  shown = node;
  draw();
}

function draw() {
  const over = result() !== null;
  const myTurn = !over && tip.turn === game.color;
  const { name, about } = LEVELS[game.level - 1];
  show(shown, !over && shown === tip ? game.color : null);
  list.mark(shown);
  showStatus(...status());
  const [mine, its] = board.orientation === game.color ? ["near", "far"] : ["far", "near"];
  fill(byId(mine), el("strong", {}, myName ?? gettext("You")));
  const thinking = !over && !myTurn && !engineError && "waiting";
  fill(
    byId(its),
    el("strong", { class: thinking }, gettext("Computer")),
    el("span", { class: "tag" }, name),
  );
  const level = gettext("Level %(level)s: %(name)s.", { level: game.level, name });
  const noTick =
    game.fen === START
      ? gettext("You had help in this game, so a win will not earn a tick.")
      : gettext("This game began from a set position, so a win will not earn a tick.");
  setText(byId("about-level"), [level, about, game.helped ? noTick : ""].join(" ").trim());
  byId("color").value = game.choice;
  levelButtons.forEach((button, index) => {
    const beaten = game.beaten.includes(index + 1);
    button.setAttribute("aria-pressed", game.level === index + 1);
    const values = { level: index + 1 };
    button.setAttribute(
      "aria-label",
      beaten ? gettext("Level %(level)s, beaten", values) : gettext("Level %(level)s", values),
    );
    button.classList.toggle("beaten", beaten);
  });
  byId("no-moves").hidden = tip !== root;
  byId("back").disabled = ownMoves().length === 0;
  byId("hint").disabled = !myTurn;
  byId("hint").hidden = over;
  byId("harder").hidden = !won() || game.level === LEVELS.length;
  byId("new").classList.toggle("primary", over && byId("harder").hidden);
  byId("analyse").textContent = over ? pgettext("verb", "Review") : gettext("Analyse");
  byId("analyse").href = analysisLink(gameForPgn(), game.color, over ? { review: "yes" } : {});
}

function save(changes) {
  store.update(changes);
  game = store.get();
}

/** Makes `node` the game's current position, and saves the game with any other `changes`. */
function setPosition(node, changes = {}) {
  tip = node;
  save({ ...changes, moves: pathTo(tip).flatMap(({ move }) => move?.lan ?? []) });
  if (won() && !game.helped) save({ beaten: [...new Set([...game.beaten, game.level])] });
  showTip(MIN_REPLY_MS);
}

/** Shows the current position, and lets the computer reply after at least `delay` milliseconds. */
function showTip(delay) {
  engine.stop();
  [shown, engineError] = [tip, ""];
  list.draw(root);
  draw();
  if (!result() && tip.turn !== game.color) reply(delay).catch(fail);
}

function fail({ message }) {
  engineError = message;
  draw();
}

function move(uci) {
  if (followOtherTab()) return;
  const node = after(tip, uci);
  announceMove(node);
  setPosition(node);
  if (!result()) return;
  play("end");
  announceBeside(byId("detail"), status().join(". "));
  keepFocus();
}

async function reply(delay) {
  const asked = tip;
  const [uci] = await Promise.all([chooseMove(engine, tip, game.level), sleep(delay)]);
  if (uci && tip === asked) move(uci);
}

function hint() {
  if (byId("hint").disabled) return gettext("It is not your turn.");
  const asked = tip;
  engine.search(tip, HINT_LIMIT).then((lines) => {
    if (!lines || followOtherTab() || tip !== asked) return;
    setPosition(tip, { helped: true });
    const [{ move }] = preview(tip, lines[0].moves.slice(0, 1));
    board.point(move);
    setText(byId("detail"), gettext("Try %(move)s.", { move: shownMove(move.san) }));
    announce(gettext("Hint: %(move)s", { move: spokenMove(move) }));
  }, fail);
}

function takeBack() {
  const last = ownMoves().at(-1);
  if (!last) return gettext("You have no move to take back.");
  detach(last);
  setPosition(last.parent, { helped: true });
  announce(gettext("%(move)s was taken back.", { move: asTyped(last.move.san) }));
}

/** Starts a new game from `fen`. `changes` may give it another level or choice of colour. */
function begin(changes, fen = START) {
  const { choice } = { ...game, ...changes };
  const drawn = Math.random() < 0.5 ? game.color : other(game.color);
  const color = choice === "random" ? drawn : choice;
  root = createRoot(fen);
  board.face(color);
  setPosition(root, { ...changes, fen, color, helped: fen !== START });
  const side = game.color === "white" ? gettext("You play White.") : gettext("You play Black.");
  announce([gettext("New game at level %(level)s.", { level: game.level }), side].join(" "));
}

async function confirmNewGame(choice, fen) {
  const underWay = ownMoves().length > 0 && !result();
  if (
    !underWay ||
    (await ask(gettext("Give up this game?"), null, {
      yes: [gettext("Start a new game"), "danger"],
    }))
  ) {
    begin({ choice }, fen);
  } else draw();
}

/** Starts a game from the position in the page's address, if any, as the side that is to move. */
function beginFromAddress() {
  const asked = new URLSearchParams(location.search).get("fen");
  if (asked === null) return;
  history.replaceState(null, "", location.pathname); // A reload must not start it again.
  try {
    const start = createRoot(readPosition(asked).fen);
    if (ending(start)) throw new BadInput(gettext("The game is already over in this position."));
    confirmNewGame(start.turn, start.fen);
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    toast(error.message);
  }
}

/** Shows the saved game. */
function resume(replyDelay) {
  game = store.get();
  root = createRoot(game.fen);
  tip = game.moves.reduce((node, uci) => after(node, uci), root);
  board.face(game.color);
  showTip(replyDelay);
}

/** Takes up the saved game if another tab has changed it, and says whether that was so. */
function followOtherTab() {
  const changed = JSON.stringify(store.get()) !== JSON.stringify(game);
  if (changed) resume(OTHER_TAB_REPLY_MS);
  return changed;
}

/** Counts analysis of an unfinished game as help. */
function noteAnalysis() {
  if (followOtherTab() || result()) return;
  save({ helped: true });
  draw();
}

const levelButtons = LEVELS.map(({ name }, index) => {
  function click() {
    const level = index + 1;
    if (result()) begin({ level }, game.fen);
    else if (level !== game.level) {
      setPosition(tip, { level, helped: game.helped || ownMoves().length > 0 });
    }
  }
  return el("button", { class: "small", title: name, click }, index + 1);
});
fill(byId("levels"), levelButtons);
byId("color").onchange = ({ target }) => confirmNewGame(target.value, game.fen);
// A link is also opened by the middle button, and from its menu.
for (const kind of ["click", "auxclick", "contextmenu"]) {
  byId("analyse").addEventListener(kind, noteAnalysis);
}
byId("harder").onclick = () => levelButtons[game.level].click();
byId("new").onclick = () => confirmNewGame(game.choice, START);
byId("back").onclick = takeBack;
byId("hint").onclick = hint;
engine.onLoading = () => showStatus(...status());
store.watch(followOtherTab);
resume(MIN_REPLY_MS);
beginFromAddress();
