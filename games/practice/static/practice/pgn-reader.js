// Builds a tree from a scanned PGN game, or says where and why the game cannot be played.

import { ENGLISH_LETTERS } from "../games/notation.js";
import { readMove } from "../games/typing.js";
import { gettext } from "../web/words.js";
import { BadInput, quoted, readPosition } from "./fen.js";
import { nagOf } from "./nags.js";
import { mainLineOf } from "./result.js";
import { MAX_CENTIPAWNS, mateIn } from "./score.js";
import { addChild, createRoot, legalMoves, numberOf, PASS, squaresOf } from "./tree.js";

const MAX_VARIATION_DEPTH = 100;
const STANDARD = /^(standard|chess|normal|from position|)$/i;
const MOVE = /^([KQRBN]?[a-h]?[1-8]?[-x:]?[a-h][1-8](=?[QRBN])?|[O0](-?[O0]){1,2}|--)[+#]*$/i;
const COMMAND = /\[%\s*(\w+)\s([^[\]]*)\]/g;
const EVAL = /^\s*(#?)([-+]?\d+)(\.\d+)?(\s*,\s*\d)?/;
const STRAY_MESSAGES = {
  "{": gettext("This comment has no closing }."),
  "[": gettext("A tag must be written like this: %(example)s.", { example: '[Name "value"]' }),
};

function refuse({ line, column }, cause) {
  throw new BadInput(
    gettext("Line %(line)s, column %(column)s: %(problem)s", { line, column, problem: cause }),
  );
}

/** Returns the `root` that a game's tags describe, with any `note` on it, or refuses the game. */
function startOf(tags) {
  const [variant, fen] = [tags.get("Variant"), tags.get("FEN")];
  if (variant && !STANDARD.test(variant.value)) {
    refuse(
      variant,
      gettext("Only standard chess can be read, not %(variant)s.", {
        variant: quoted(variant.value),
      }),
    );
  }
  const site = tags.get("Site");
  const ours = site?.value.startsWith(`${location.origin}/games/`);
  if (ours && tags.get("Termination")?.value === "unterminated") {
    refuse(
      site,
      gettext("This game was saved during play. Open it from its own page once it has ended."),
    );
  }
  try {
    const position = fen && readPosition(fen.value);
    return { root: createRoot(position?.fen), note: position?.note };
  } catch (error) {
    return refuse(fen, error.message);
  }
}

/** Plays a move token from `node`, and returns the new node. It accepts loose notation. */
function playToken(node, token) {
  const lettered = token.text.replace(
    /[♔-♟]/g,
    (piece) => "KQRBN "[(piece.charCodeAt() - 0x2654) % 6],
  );
  const san = lettered
    .trim()
    .replace(/^Z0$/, PASS)
    .replace(/^P(?=[a-h])/, "");
  if (!MOVE.test(san))
    refuse(token, gettext("%(text)s is not a move.", { text: quoted(token.text) }));
  try {
    return addChild(node, san);
  } catch {
    const { move, question } = readMove(san, legalMoves(node), ENGLISH_LETTERS);
    if (move) return addChild(node, squaresOf(move.lan));
    const which = `${numberOf({ ply: node.ply + 1 })} ${san}`;
    return refuse(
      token,
      question
        ? gettext("%(move)s is unclear. %(question)s", { move: which, question })
        : gettext("%(move)s is not legal.", { move: which }),
    );
  }
}

/** Restores the braces that `pgn-writer.js` widens inside a comment. */
const withPlainBraces = (text) => text.replaceAll("｛", "{").replaceAll("｝", "}");
const joined = (...texts) => texts.join(" ").replace(/\s+/g, " ").trim();

/**
 * Returns the score in an `[%eval]`, or null. It is in pawns, except that ChessBase writes a whole
 * number of hundredths before the depth.
 */
function scoreIn(value) {
  const [, mate, whole, fraction, depth] = EVAL.exec(value) ?? [];
  if (!whole) return null;
  if (mate) return mateIn(Number(whole));
  const score = depth && !fraction ? Number(whole) : Math.round((whole + (fraction ?? "")) * 100);
  return Math.max(-MAX_CENTIPAWNS, Math.min(score, MAX_CENTIPAWNS));
}

/** Adds a comment to a node, keeping commands such as `[%clk]` apart from the words. */
function annotate(node, text) {
  const words = text.replace(COMMAND, (command, name, value) => {
    const score = name === "eval" ? scoreIn(value) : null;
    if (score === null) node.commands = joined(node.commands, command);
    else node.score = score;
    return "";
  });
  node.comment = joined(node.comment, words);
}

/**
 * Plays a scanned game, and returns `{tags, root, played, note}`. `tags` maps a name to its value,
 * `played` is the main line that the recorded result belongs to, and `note` says what was changed
 * in its FEN.
 */
export function readGame(scanned) {
  const tags = new Map([...scanned.tags].map(([name, { value }]) => [name, value]));
  const { root, note } = startOf(scanned.tags);
  const outer = [];
  let node = root;
  let preface = null; // The comments of a variation that has no move yet.
  for (const token of scanned.tokens) {
    const { kind, text } = token;
    if (kind === "comment") {
      const words = withPlainBraces(text.slice(1, text.startsWith("{") ? -1 : undefined));
      if (preface === null) annotate(node, words);
      else preface = joined(preface, words);
    } else if (kind === "open") {
      if (!node.parent || preface !== null)
        refuse(token, gettext("This variation does not follow a move."));
      if (outer.length === MAX_VARIATION_DEPTH)
        refuse(
          token,
          gettext("Variations can be at most %(limit)s levels deep.", {
            limit: MAX_VARIATION_DEPTH,
          }),
        );
      outer.push({ node, token });
      [node, preface] = [node.parent, ""];
    } else if (kind === "close") {
      if (!outer.length) refuse(token, gettext("This ) has no matching (."));
      [node, preface] = [outer.pop().node, null];
    } else if (kind === "word" && nagOf(text) !== undefined) {
      if (preface === null && !node.nags.includes(nagOf(text))) node.nags.push(nagOf(text));
    } else if (kind === "word") {
      node = playToken(node, token);
      [node.preface, preface] = [preface ?? "", null];
    } else if (kind === "result" && !outer.length && (tags.get("Result") ?? "*") === "*") {
      tags.set("Result", text);
    } else if (kind === "stray") {
      refuse(
        token,
        STRAY_MESSAGES[text] ?? gettext("%(text)s does not belong here.", { text: quoted(text) }),
      );
    }
  }
  if (outer.length) refuse(outer.at(-1).token, gettext("This variation has no closing )."));
  if (/^(1\/2|½)/.test(tags.get("Result"))) tags.set("Result", "1/2-1/2");
  return { tags, root, played: mainLineOf(root), note };
}
