// Runs the board editor. The page's address holds the position, so it can be reloaded and shared.

import { Chessground } from "../vendor/chessground.js";
import { byId, setText } from "../web/dom.js";
import { gettext } from "../web/words.js";
import { BadInput, readPosition } from "./fen.js";
import { linkWithFen, offerToPlayFrom } from "./play-from-here.js";
import { closeDuringGames } from "./practice-page.js";
import { createRoot, ending, START } from "./tree.js";

const tools = [...byId("palette").children];
const rights = [...byId("castling").querySelectorAll("input")];
let tool = "hand";

const board = Chessground(byId("board"), {
  ranksPosition: "left",
  autoCastle: false,
  animation: { enabled: false },
  highlight: { lastMove: false },
  premovable: { enabled: false },
  drawable: { enabled: false },
  draggable: { deleteOnDropOff: true },
  events: { change: readControls, dropNewPiece: (_, square) => settle(square) },
});

/** Shows what can be done with a FEN, and returns it in full, or null if it is not legal. */
function judge(text) {
  let [fen, fault] = [null, ""];
  try {
    fen = readPosition(text).fen;
    if (ending(createRoot(fen))) fault = gettext("The game is already over in this position.");
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    fault = error.message;
  }
  byId("fault").hidden = !fault;
  setText(byId("fault"), fault);
  offerToPlayFrom(fault ? null : fen);
  byId("analyse").classList.toggle("invisible", fen === null);
  byId("analyse").href = `/analysis#${new URLSearchParams({ pgn: fen })}`;
  history.replaceState(null, "", linkWithFen(location.pathname, fen ?? text));
  return fen;
}

/** Takes the position from the board and the fields beside it. */
function readControls() {
  const castling = rights.map((box) => (box.checked ? box.value : "")).join("") || "-";
  const text = `${board.getFen()} ${byId("turn").value} ${castling} - 0 1`;
  byId("fen").value = judge(text) ?? text;
}

/** Puts a FEN on the board. An illegal position is shown too, so that it can be mended there. */
function show(text) {
  const [placement, turn, castling = ""] = (judge(text) ?? text.trim()).split(" ");
  if (/^([1-8kqrbnp]{1,8}\/){7}[1-8kqrbnp]{1,8}$/i.test(placement)) board.set({ fen: placement });
  byId("turn").value = turn === "b" ? "b" : "w";
  for (const box of rights) box.checked = castling.includes(box.value);
}

function load(text) {
  byId("fen").value = text;
  show(text);
}

/** Puts the chosen piece on a square. The same piece again, or the bin, empties it. */
function place({ clientX, clientY, button }) {
  board.state.dom.bounds.clear(); // The page may have moved.
  const square = board.getKeyAtDomPos([clientX, clientY]);
  if (tool === "hand" || !square || button !== 0) return;
  const [color, role] = tool.split(" ");
  const present = board.state.pieces.get(square);
  const empties = tool === "bin" || (present?.color === color && present.role === role);
  board.setPieces(new Map([[square, empties ? undefined : { color, role }]]));
  settle(square);
}

/** Takes in a change to a square. A king that is put there leaves the square that it was on. */
function settle(square) {
  const placed = board.state.pieces.get(square);
  for (const [other, { color, role }] of [...board.state.pieces]) {
    const isSameKing = role === "king" && placed?.role === role && placed.color === color;
    if (isSameKing && other !== square) board.setPieces(new Map([[other, undefined]]));
  }
  readControls();
}

for (const button of tools) {
  const [color, role] = button.value.split(" ");
  // A piece can be dragged from the palette with a mouse. A finger would scroll the page.
  if (role) button.onmousedown = (event) => board.dragNewPiece({ color, role }, event, true);
  button.onclick = () => {
    tool = button.value;
    for (const each of tools) each.setAttribute("aria-pressed", each === button);
    board.set({ movable: { color: tool === "hand" ? "both" : undefined } });
  };
}
byId("board").onpointerdown = place;
byId("turn").onchange = byId("castling").onchange = readControls;
byId("fen").oninput = ({ target }) => show(target.value);
byId("start").onclick = () => load(START);
byId("clear").onclick = () => load("4k3/8/8/8/8/8/8/4K3 w - - 0 1");
byId("flip").onclick = () => board.toggleOrientation();
closeDuringGames(() => {});
load(new URLSearchParams(location.search).get("fen") ?? START);
