// Runs a game against the computer.

import { play } from "../games/sounds.js";
import { spokenMove } from "../games/speech.js";
import { other, verdict } from "../games/status.js";
import { myName } from "../players/signed-in.js";
import { announce, announceBeside, keepFocus } from "../web/announcer.js";
import { ask } from "../web/dialog.js";
import { byId, el, fill, setText } from "../web/dom.js";
import { Engine } from "./engine.js";
import { chooseMove, LEVELS } from "./levels.js";
import { analysisLink } from "./pgn-writer.js";
import { announceMove, playerStorage, setUpBoard, showStatus, sleep } from "./practice-page.js";
import { after, createRoot, detach, ending, pathTo, preview } from "./tree.js";
import { treeList } from "./tree-list.js";

const MIN_REPLY_MS = 450; // An instant reply is hard to see.
const HINT_LIMIT = "depth 12";

const storage = playerStorage("computer");
const engine = new Engine();
const list = treeList(byId("moves"), goTo);
const { board, show } = setUpBoard({
  onMove: move,
  goTo,
  commands: { hint, back: takeBack },
  onFlip: draw,
  onClose: () => engine.close(),
});
// `helped` is set by a hint, a take-back or a change of level, after which a win earns no tick.
const game = { level: 2, choice: "white", color: "white", helped: false, beaten: [] };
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
  if (engineError) return ["The computer cannot play", engineError];
  if (tip.turn !== game.color) return ["The computer is thinking", ""];
  return ["Your move", tip.check ? "You are in check." : ""];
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
  fill(byId(mine), el("strong", {}, myName ?? "You"));
  const thinking = !over && !myTurn && !engineError && "waiting";
  fill(
    byId(its),
    el("strong", { class: thinking }, "Computer"),
    el("span", { class: "tag" }, name),
  );
  setText(byId("about-level"), `Level ${game.level}, ${name.toLowerCase()}. ${about}`);
  levelButtons.forEach((button, index) => {
    const beaten = game.beaten.includes(index + 1);
    button.setAttribute("aria-pressed", game.level === index + 1);
    button.setAttribute("aria-label", `Level ${index + 1}${beaten ? ", beaten" : ""}`);
    button.classList.toggle("beaten", beaten);
  });
  byId("no-moves").hidden = tip !== root;
  byId("back").disabled = ownMoves().length === 0;
  byId("hint").disabled = !myTurn;
  byId("hint").hidden = over;
  byId("harder").hidden = !won() || game.level === LEVELS.length;
  byId("new").classList.toggle("primary", over && byId("harder").hidden);
  byId("analyse").textContent = over ? "Review" : "Analyse";
  byId("analyse").href = analysisLink(gameForPgn(), game.color, over ? { review: "yes" } : {});
}

/** Makes `node` the game's current position, saves the game, and lets the computer reply. */
function setPosition(node) {
  engine.stop();
  [tip, shown, engineError] = [node, node, ""];
  if (won() && !game.helped && !game.beaten.includes(game.level)) game.beaten.push(game.level);
  const moves = pathTo(tip).flatMap(({ move }) => move?.lan ?? []);
  storage.set({ ...game, moves });
  list.draw(root);
  draw();
  if (!result() && tip.turn !== game.color) reply().catch(fail);
}

function fail({ message }) {
  engineError = message;
  draw();
}

function move(uci) {
  const node = after(tip, uci);
  announceMove(node);
  setPosition(node);
  if (!result()) return;
  play("end");
  announceBeside(byId("detail"), status().join(". "));
  keepFocus();
}

async function reply() {
  const asked = tip;
  const [uci] = await Promise.all([chooseMove(engine, tip, game.level), sleep(MIN_REPLY_MS)]);
  if (uci && tip === asked) move(uci);
}

function hint() {
  if (byId("hint").disabled) return "It is not your turn.";
  const asked = tip;
  engine.search(tip, HINT_LIMIT).then((lines) => {
    if (!lines || tip !== asked) return;
    game.helped = true;
    setPosition(tip);
    const [{ move }] = preview(tip, lines[0].moves.slice(0, 1));
    board.point(move);
    setText(byId("detail"), `Try ${move.san}.`);
    announce(`Hint: ${spokenMove(move)}`);
  }, fail);
}

function takeBack() {
  const last = ownMoves().at(-1);
  if (!last) return "You have no move to take back.";
  show(shown, null); // This drops any premove.
  detach(last);
  game.helped = true;
  setPosition(last.parent);
  announce(`${last.move.san} is taken back.`);
}

function begin() {
  const drawn = Math.random() < 0.5 ? game.color : other(game.color);
  Object.assign(game, { color: game.choice === "random" ? drawn : game.choice, helped: false });
  show(shown, null);
  root = createRoot();
  board.face(game.color);
  setPosition(root);
  announce(`New game at level ${game.level}. You play ${game.color}.`);
}

async function confirmNewGame() {
  const underWay = ownMoves().length > 0 && !result();
  if (!underWay || (await ask("Give up this game?", null, { yes: ["Start anew", "danger"] })))
    begin();
}

/** Restores the saved game and settings, if there are any. */
function resume() {
  const { moves = [], ...saved } = storage.get() ?? {};
  Object.assign(game, saved);
  byId("color").value = game.choice;
  board.face(game.color);
  setPosition(moves.reduce((node, uci) => after(node, uci), root));
}

const levelButtons = LEVELS.map(({ name }, index) => {
  function click() {
    if (game.level === index + 1 && !result()) return;
    Object.assign(game, { level: index + 1, helped: ownMoves().length > 0 });
    if (result()) begin();
    else setPosition(tip);
  }
  return el("button", { class: "small", title: name, click }, index + 1);
});
fill(byId("levels"), levelButtons);
byId("color").onchange = ({ target }) => {
  game.choice = target.value;
  confirmNewGame();
};
byId("harder").onclick = () => levelButtons[game.level].click();
byId("new").onclick = confirmNewGame;
byId("back").onclick = takeBack;
byId("hint").onclick = hint;
resume();
