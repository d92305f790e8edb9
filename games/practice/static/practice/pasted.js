// Takes in what a player pastes or opens: a FEN, or PGN with any number of games.

import { BadInput, readFen } from "./fen.js";
import { readGame } from "./pgn-reader.js";
import { scan } from "./pgn-scanner.js";
import { plant } from "./tree.js";

const MOST_BYTES = 1024 * 1024;
const MOST_GAMES = 5000;
const FEN = /^[^\s/[{]+(\/[^\s/-]*){2}/;

function checkSize({ size }) {
  if (size > MOST_BYTES) throw new BadInput("That is over the limit of 1 MiB. Split it up.");
}

function encodingOf(bytes) {
  if (bytes[0] === 0xff || bytes[1] === 0) return "utf-16le";
  return bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8";
}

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

export function gamesPasted(text) {
  checkSize(new Blob([text]));
  return gamesIn(text);
}

/**
 * Gives each game's `tags`, and a function to `read` it. Playing through a large file takes many
 * seconds, so that is left until a game is wanted.
 */
export function gamesIn(text) {
  if (FEN.test(text.trim())) {
    const tags = new Map();
    return [{ tags, read: () => ({ tags, root: plant(readFen(text)) }) }];
  }
  const games = [];
  for (const scanned of scan(text)) {
    const tags = new Map([...scanned.tags].map(([name, { value }]) => [name, value]));
    games.push({ tags, read: () => readGame(scanned) });
    if (games.length > MOST_GAMES) {
      throw new BadInput(`That is over the limit of ${MOST_GAMES} games. Split it up.`);
    }
  }
  if (!games.length) throw new BadInput("There is no FEN or PGN in that.");
  return games;
}
