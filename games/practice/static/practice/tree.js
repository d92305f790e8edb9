// Models a game as a tree of positions. A node's first child continues its line, and the others are
// variations.

import { Chess, DEFAULT_POSITION } from "../vendor/chess.js";

export const START = DEFAULT_POSITION;
export const PASS = "--";

const chess = new Chess();
let loaded = null;

/** Returns the shared board, set to `node`. Playing through a line never has to reload it. */
function boardAt(node) {
  if (loaded !== node) chess.load(node.fen);
  loaded = node;
  return chess;
}

/** Creates a node for the position that is on the shared board. */
function nodeHere(parent, move) {
  const turn = chess.turn() === "w" ? "white" : "black";
  const ply = 2 * chess.moveNumber() - (turn === "white" ? 2 : 1);
  const position = { fen: move?.after ?? chess.fen(), turn, check: chess.inCheck(), ply };
  const notes = { nags: [], preface: "", comment: "", commands: "", score: null };
  loaded = { parent, children: [], move, ...position, ...notes };
  return loaded;
}

/** Creates the root of a new tree. */
export function createRoot(fen = START) {
  chess.load(fen);
  return nodeHere(null, null);
}

/** Adds a child by exact SAN or by `{from, to, promotion}`, and throws if the move is illegal. */
export function addChild(node, move) {
  const child = nodeHere(node, boardAt(node).move(move, { strict: true }));
  node.children.push(child);
  return child;
}

export function squaresOf(uci) {
  return { from: uci.slice(0, 2), to: uci.slice(2, 4), promotion: uci[4] };
}

/** Returns the child that a UCI move leads to, adding it if it is new. */
export function after(node, uci) {
  return node.children.find(({ move }) => move.lan === uci) ?? addChild(node, squaresOf(uci));
}

/** Returns the nodes that some moves lead to from `node`, without adding them to the tree. */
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

/** Returns the nodes from the root to `node`, inclusive. */
export function pathTo(node) {
  const path = [];
  for (let each = node; each; each = each.parent) path.push(each);
  return path.reverse();
}

/** Returns the nodes from `node` to the end of its line, inclusive. */
export function lineFrom(node) {
  const line = [];
  for (let each = node; each; each = each.children[0]) line.push(each);
  return line;
}

export function isMainLine(node) {
  return pathTo(node).every((each) => !each.parent || each.parent.children[0] === each);
}

/** Removes a node, and everything after it, from the tree. */
export function detach(node) {
  node.parent.children = node.parent.children.filter((child) => child !== node);
}

export function makeMainLine(node) {
  for (const each of pathTo(node).slice(1)) {
    detach(each);
    each.parent.children.unshift(each);
  }
}

/** Returns a move's number: "12." for White's move, and "12…" for Black's. */
export function numberOf({ ply }) {
  return `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"}`;
}

/** Returns why a game would be over at `node`, as the server's `reason` has it, or null. */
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
