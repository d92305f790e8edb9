// Reads what a player pastes or opens: positions in FEN or EPD, or PGN with any number of games.

import { gettext } from "../web/words.js";
import { BadInput, readPosition, splitEpd } from "./fen.js";
import { readGame } from "./pgn-reader.js";
import { scan } from "./pgn-scanner.js";
import { writeGame } from "./pgn-writer.js";
import { createRoot } from "./tree.js";

const MAX_BYTES = 1024 * 1024;
const MAX_GAMES = 5000;
const FEN = /^["“']?[^\s/[{;%]+(\/[^\s/-]*){2}/;

/** Refuses a file or a blob that is too large. */
export function checkSize({ size }) {
  if (size > MAX_BYTES)
    throw new BadInput(
      gettext("That is larger than the limit of 1 MiB. Split it into smaller files."),
    );
}

/**
 * Returns the id of the game that the text is a link to, or null if it is no link. It refuses a link
 * to anything but one of this site's games.
 */
export function linkedGame(text) {
  const link = text.trim();
  const [, host, rest] = /^(?:https?:\/\/)?([^\s/]+)(\/\S*)$/i.exec(link) ?? [];
  const ours = host?.toLowerCase() === location.host;
  if (!ours && !/^(https?:\/\/|[a-z][\w.-]*\.[a-z]{2,}\/)\S*$/i.test(link)) return null;
  const [, id] = (ours && /(?:\/games\/|^\/analysis\?game=)([a-z\d]{1,32})\b/i.exec(rest)) || [];
  if (!id)
    throw new BadInput(
      gettext("That is not a link to a game on this site. Paste the game’s PGN instead."),
    );
  return id;
}

/**
 * Splits text into games, and returns each one's `tags`, and functions to `read` it and to give it as
 * `pgn`. Playing through a large file takes many seconds, so moves are not read until a game is
 * wanted.
 */
export function gamesIn(text) {
  const games = [];
  for (const game of FEN.test(text.trim()) ? positionsIn(text.trim()) : pgnGamesIn(text)) {
    if (games.push(game) > MAX_GAMES) {
      throw new BadInput(
        gettext("That is more than the limit of %(limit)s games. Split it into smaller files.", {
          limit: MAX_GAMES,
        }),
      );
    }
  }
  if (!games.length) throw new BadInput(gettext("No FEN or PGN was found."));
  return games;
}

function* pgnGamesIn(text) {
  for (const scanned of scan(text)) {
    const tags = new Map([...scanned.tags].map(([name, { value }]) => [name, value]));
    yield { tags, read: () => readGame(scanned), pgn: () => scanned.text };
  }
}

/** Returns a game's PGN, or `fallback` if the game cannot be read. */
function writtenOr(read, fallback) {
  try {
    return writeGame(read()).trimEnd();
  } catch (error) {
    if (!(error instanceof BadInput)) throw error;
    return fallback;
  }
}

/** Yields a game with no moves for each position. A position's fields may run on to a new line. */
function* positionsIn(text) {
  const lines = text.replace(/[\ufeff\u200b\u2060]|\cZ/g, "").split(/[\r\n](?=[^\s/]*\/)/);
  for (const line of lines) {
    const { fen, id, operations } = splitEpd(line.trim().replace(/^["“'](.*)["”']$/, "$1"));
    const tags = new Map(id ? [["Event", id]] : []);
    const read = () => {
      const { fen: legal, note } = readPosition(fen);
      return { tags, root: Object.assign(createRoot(legal), { comment: operations }), note };
    };
    const unread = `[FEN "${fen.replace(/\s+/g, " ").replace(/["\\]/g, "\\$&")}"]\n\n*`;
    yield { tags, read, pgn: () => writtenOr(read, unread) };
  }
}
