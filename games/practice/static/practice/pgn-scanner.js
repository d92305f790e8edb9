// Splits PGN into games and their tokens, each with its line and column.
// The browser reads PGN because a large file would slow the server's live games. The parsers on npm
// cannot say on which line an illegal move stands.

const TOKEN = new RegExp(
  Object.entries({
    skip: /\s+|^%.*|e\.p\.|(?:#|\+\+?)(?=[\s)!?]|$)/,
    tag: /\[\s*(?<name>\w[\w+#=:-]*(?: \w+){0,3})\s*"(?<value>(?:\\.|[^\\\n]){0,2000}?)"\s*\]/,
    // A comment that is never closed must not swallow the games after it.
    comment: /\{(?:(?!\n\[Event\s)[^}])*\}|;.*/,
    result: /1-0|0-1|1\/2-1\/2|1\/2|½-½|\*/,
    number: /\d*\.+|\d*…|\d+(?=\s|$)/,
    open: /\(/,
    close: /\)/,
    word: /\$\d+|[!?]{1,2}|[^\s(){}[\]$!?;,]+/,
    stray: /./,
  })
    .map(([kind, pattern]) => `(?<${kind}>${pattern.source})`)
    .join("|"),
  "gm",
);
const KINDS = ["skip", "tag", "comment", "result", "number", "open", "close", "word", "stray"];
// A second value for one of these cannot belong to the same game.
const IDENTIFYING_TAGS = ["Event", "White", "Black", "FEN"];

function* tokens(pgn) {
  let [line, lineStart] = [1, 0];
  for (const { 0: text, index, groups } of pgn.matchAll(TOKEN)) {
    const kind = KINDS.find((each) => groups[each] !== undefined);
    const [name, value] = [groups.name?.replaceAll(" ", ""), groups.value];
    if (kind !== "skip")
      yield { kind, text, name, value, line, column: index - lineStart + 1, index };
    if (!text.includes("\n")) continue;
    line += text.split("\n").length - 1;
    lineStart = index + text.lastIndexOf("\n") + 1;
  }
}

/** Undoes what editors and word processors do to line endings, dashes and quotation marks. */
function normalize(text) {
  return text
    .replace(/\r{1,2}\n|[\r\u2028\u2029]/g, "\n")
    .replace(/[\ufeff\u200b\u2060]|\cZ/g, "")
    .replace(/([O01½2])[–‑−](?=[O01½])/g, "$1-")
    .replace(/^(\s?\[\w+ )[“„](.*)[”“]\]/gm, '$1"$2"]');
}

/**
 * Says whether a tag starts a new game, although the last one has no moves. Some programs repeat a
 * tag, so that alone does so only after a blank line.
 */
function startsAnotherGame(tag, previous, tags) {
  const first = tags.get(tag.name);
  if (!first) return false;
  return (
    tag.line > previous.line + 1 || (IDENTIFYING_TAGS.includes(tag.name) && first.text !== tag.text)
  );
}

/** Takes a last word that repeats the Result tag for the result, even if it is `0-0` or `+/-`. */
function withResult(game) {
  const [last, before] = game.tokens.filter(({ kind }) => kind !== "comment").reverse();
  const repeatsTag = last?.kind === "word" && last.text === game.tags.get("Result")?.value;
  if (repeatsTag && before?.kind !== "number") last.kind = "result";
  return game;
}

/** Yields `{tags, tokens, text}` for each game. `tags` maps a name to its token. */
export function* scan(pgn) {
  const normalized = normalize(pgn);
  let start = 0;
  let [game, previous] = [null, null];
  let [depth, moving, over] = [0, false, false];
  for (const token of tokens(normalized)) {
    const { kind, name } = token;
    const another =
      kind === "tag"
        ? moving || (game && startsAnotherGame(token, previous, game.tags))
        : over && kind !== "comment";
    if (!game || another) {
      if (game) yield withResult(game);
      [game, start] = [{ tags: new Map(), tokens: [] }, token.index];
      [depth, moving, over] = [0, false, false];
    }
    if (kind === "tag")
      game.tags.set(name, { ...token, value: token.value.replace(/\\(["\\])/g, "$1") });
    else game.tokens.push(token);
    game.text = normalized.slice(start, token.index + token.text.length);
    previous = token;
    depth += (kind === "open") - (kind === "close");
    // A broken tag among good ones is an error in their game, and does not start a new game.
    const brokenTag = token.line === game.tokens[0]?.line && game.tokens[0].text === "[";
    moving ||= kind !== "tag" && kind !== "comment" && !brokenTag;
    over ||= kind === "result" && depth <= 0 && !brokenTag;
  }
  if (game) yield withResult(game);
}
