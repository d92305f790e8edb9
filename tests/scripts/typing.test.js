import assert from "node:assert/strict";
import { test } from "node:test";
import { readMove } from "../games/typing.js";
import { Chess } from "../vendor/chess.js";

const LETTERS = { de: "KDTLS", nl: "KDTLP", fr: "RDTFC", es: "RDTAC" };
const KING_AND_ROOK = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
const QUEEN_AND_PAWN = "4k3/8/8/2p5/3P4/8/8/2Q1K3 w - - 0 1";
const NOTHING_TO_TAKE = "4k3/8/8/8/3P4/8/8/2Q1K3 w - - 0 1";
const KNIGHT_AND_PAWN = "4k3/8/8/3p4/2P2N2/8/8/4K3 w - - 0 1";
const BISHOP_AND_PAWNS = "4k3/8/8/8/1p2p3/P1B2P2/2B5/4K3 w - - 0 1";
const PROMOTING = "8/1P6/6k1/8/8/8/8/4K2R w K - 0 1";

const CASES = [
  ["de", undefined, "Sf3", "Nf3"],
  ["de", undefined, "sf3", "Nf3"],
  ["de", undefined, "Nf3", "Nf3"],
  ["de", undefined, "d4", "d4"],
  ["nl", undefined, "Pf3", "Nf3"],
  ["fr", undefined, "cf3", "Nf3"],
  ["fr", undefined, "c3", "c3"],
  ["fr", undefined, "cc3", "Nc3"],
  ["fr", undefined, "Nf3", null],
  ["es", undefined, "g1f3", "Nf3"],
  ["de", KING_AND_ROOK, "Rd1", "Rd1"],
  ["fr", KING_AND_ROOK, "Rd1", "Kd1"],
  ["es", KING_AND_ROOK, "rd1", "Kd1"],
  ["es", KING_AND_ROOK, "Td1", "Rd1"],
  ["fr", KING_AND_ROOK, "Rb1", null],
  ["de", QUEEN_AND_PAWN, "dxc5", "dxc5"],
  ["de", QUEEN_AND_PAWN, "Dxc5", "Qxc5"],
  ["de", NOTHING_TO_TAKE, "dc5", "The d-pawn cannot capture there. To move the piece, type Dc5."],
  ["de", NOTHING_TO_TAKE, "dc4", "Qc4"],
  ["fr", KNIGHT_AND_PAWN, "cxd5", "cxd5"],
  ["fr", KNIGHT_AND_PAWN, "Cxd5", "Nxd5"],
  ["de", KNIGHT_AND_PAWN, "Cxd5", "cxd5"],
  ["fr", BISHOP_AND_PAWNS, "fxe4", "fxe4"],
  ["fr", BISHOP_AND_PAWNS, "Fxe4", "Bxe4"],
  ["es", BISHOP_AND_PAWNS, "axb4", "axb4"],
  ["es", BISHOP_AND_PAWNS, "Axb4", "Bxb4"],
  ["de", PROMOTING, "b8", "b8=Q"],
  ["de", PROMOTING, "b8=S", "b8=N"],
  ["fr", PROMOTING, "b8=T", "b8=R"],
  ["fr", PROMOTING, "b8=R", null],
  ["fr", PROMOTING, "b7b8f", "b8=B"],
  ["es", PROMOTING, "b7b8n", "b8=N"],
  ["es", PROMOTING, "0-0", "O-O"],
];

for (const [language, fen, typed, meant] of CASES) {
  test(`${typed} in ${language} gives ${meant}`, () => {
    const legal = new Chess(fen).moves({ verbose: true });
    const { move, question } = readMove(typed, legal, LETTERS[language]);
    assert.equal(move?.san ?? question ?? null, meant);
  });
}
