// Reads what a player pastes or opens: a FEN, or PGN with any number of games.

import { BadInput, readFen } from "./fen.js";
import { readGame } from "./pgn-reader.js";
import { scan } from "./pgn-scanner.js";
import { createRoot } from "./tree.js";

const MAX_BYTES = 1024 * 1024;
const MAX_GAMES = 5000;
const FEN = /^[^\s/[{]+(\/[^\s/-]*){2}/;

function checkSize({ size }) {
  if (size > MAX_BYTES) throw new BadInput("That is over the limit of 1 MiB. Split it up.");
}

function encodingOf(bytes) {
  if (bytes[0] === 0xff || bytes[1] === 0) return "utf-16le";
  return bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8";
}

/** Decodes a file as UTF-8, UTF-16 or Windows-1252. Rejects if it is too large or is not text. */
export async function textOf(file) {
  checkSize(file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes); // PGN's own standard is Latin-1.
  }
  if (text.includes("\0")) throw new BadInput("That file is not plain text. Save it as PGN.");
  return text;
}

/** Checks the size of pasted text, and then splits it as `gamesIn` does. */
export function gamesPasted(text) {
  checkSize(new Blob([text]));
  return gamesIn(text);
}

/**
 * Splits text into games, and returns each one's `tags` and a function to `read` it. Playing
 * through a large file takes many seconds, so moves are not read until a game is wanted.
 */
export function gamesIn(text) {
  if (FEN.test(text.trim())) {
    const tags = new Map();
    return [{ tags, read: () => ({ tags, root: createRoot(readFen(text)) }) }];
  }
  const games = [];
  for (const scanned of scan(text)) {
    const tags = new Map([...scanned.tags].map(([name, { value }]) => [name, value]));
    games.push({ tags, read: () => readGame(scanned) });
    if (games.length > MAX_GAMES) {
      throw new BadInput(`That is over the limit of ${MAX_GAMES} games. Split it up.`);
    }
  }
  if (!games.length) throw new BadInput("There is no FEN or PGN in that.");
  return games;
}
