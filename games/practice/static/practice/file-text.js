// Turns a file that the player has opened into text.

import { gettext } from "../web/words.js";
import { BadInput } from "./fen.js";

// Without cp1250 as a third choice, the detector often takes a game's one é for Cyrillic.
const DETECTED = [
  "utf-8",
  "utf-8-sig",
  "utf-16",
  "utf-16-le",
  "utf-16-be",
  "ascii",
  "cp1252",
  "cp1250",
  "cp1251",
];
// The browser's labels, where they differ. A game has too few words to tell the two Latin code pages
// apart, so both are read as the Western one, which PGN's standard names.
const LABELS = { "utf-16-le": "utf-16le", "utf-16-be": "utf-16be", "windows-1250": "windows-1252" };

/**
 * Resolves with a file's `text` and `encoding`, which is detected unless one is given. The browser
 * lets a byte-order mark overrule it.
 */
export async function textOf(file, encoding) {
  const label = encoding ?? (await detect(new Uint8Array(await file.arrayBuffer())));
  const text = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file, label);
  });
  return { text, encoding: label };
}

async function detect(bytes) {
  const { chardet } = await import("../vendor/jschardet.js").catch(() => {
    throw new BadInput(
      gettext("The file could not be opened. Check your connection, and reload the page."),
    );
  });
  // An old editor's end-of-file mark is no part of the text.
  const { encoding } = chardet.detect(bytes.at(-1) === 0x1a ? bytes.subarray(0, -1) : bytes, {
    includeEncodings: DETECTED,
    maxBytes: bytes.length + 1,
  });
  if (!encoding) throw new BadInput(gettext("That file is not plain text. Save it as PGN."));
  return LABELS[encoding.toLowerCase()] ?? encoding.toLowerCase();
}
