// A game as a tree of positions. A node's first child goes on with its line; the rest are variations.

import { Chess, DEFAULT_POSITION } from "../vendor/chess.js";

export const START = DEFAULT_POSITION;
export const PASS = "--";

const chess = new Chess();
let loaded = null;

/** One board serves every node, so that playing through a line never has to set it up again. */
function boardAt(node) {
  if (loaded !== node) chess.load(node.fen);
  loaded = node;
  return chess;
}

function nodeHere(parent, move) {
  const turn = chess.turn() === "w" ? "white" : "black";
  const ply = 2 * chess.moveNumber() - (turn === "white" ? 2 : 1);
  const position = { fen: move?.after ?? chess.fen(), turn, check: chess.inCheck(), ply };
  const notes = { nags: [], preface: "", comment: "", commands: "", score: null };
  loaded = { parent, children: [], move, ...position, ...notes };
  return loaded;
}

export function plant(fen = START) {
  chess.load(fen);
  return nodeHere(null, null);
}

/** Adds a child by exact SAN, or by `{from, to, promotion}`. It throws if that is not legal. */
export function grow(node, move) {
  const child = nodeHere(node, boardAt(node).move(move, { strict: true }));
  node.children.push(child);
  return child;
}

export function squaresOf(uci) {
  return { from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] };
}

/** The child that a move leads to, which is added if it is new. */
export function after(node, uci) {
  return node.children.find(({ move }) => move.lan === uci) ?? grow(node, squaresOf(uci));
}

/** The nodes of some moves from here, which do not join the tree. */
export function preview(node, ucis) {
  let tip = { ...node, children: [] };
  return ucis.map((uci) => {
    tip = after(tip, uci);
    return tip;
  });
}

export function legalMoves(node) {
  return boardAt(node).moves({ verbose: true });
}

/** From the root to `node`. */
export function pathTo(node) {
  const path = [];
  for (let each = node; each; each = each.parent) path.push(each);
  return path.reverse();
}

/** From `node` to the end of its line. */
export function lineFrom(node) {
  const line = [];
  for (let each = node; each; each = each.children[0]) line.push(each);
  return line;
}

export function isMainLine(node) {
  return pathTo(node).every((each) => !each.parent || each.parent.children[0] === each);
}

export function cut(node) {
  node.parent.children = node.parent.children.filter((child) => child !== node);
}

export function makeMainLine(node) {
  for (const each of pathTo(node).slice(1)) {
    cut(each);
    each.parent.children.unshift(each);
  }
}

/** "12." before White's move, and "12…" before Black's. */
export function numberOf({ ply }) {
  return `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"}`;
}

/** The `reason` for which a game here would be over, as the server words it, or null. */
export function ending(node) {
  const board = boardAt(node);
  if (board.isCheckmate()) return "checkmate";
  if (board.isStalemate()) return "stalemate";
  if (board.isInsufficientMaterial()) return "insufficient_material";
  if (board.isDrawByFiftyMoves()) return "fifty_moves";
  const position = ({ fen }) => fen.split(" ", 4).join();
  const times = pathTo(node).filter((each) => position(each) === position(node)).length;
  return times >= 3 ? "repetition" : null;
}
