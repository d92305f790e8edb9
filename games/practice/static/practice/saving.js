// Saves the game in hand, or all the games of its file, as PGN.

import { ask } from "../web/dialog.js";
import { el, saveFile } from "../web/dom.js";
import { writeGame } from "./pgn-writer.js";

function save(pgn) {
  saveFile(new Blob([pgn], { type: "application/x-chess-pgn" }), "analysis.pgn");
}

/** Saves `game`. If its collection has other games, it first asks whether to save them too. */
export async function savePgn(game, collection) {
  const count = collection?.tags.length ?? 1;
  if (count === 1) return save(writeGame(game));
  const body = el("p", {}, "Your moves and comments are saved either way.");
  const choices = { all: [`All ${count} games`, "primary"], one: ["This game"] };
  const answer = await ask("Which games do you want to save?", body, choices);
  if (answer?.choice === "one") save(writeGame(game));
  if (answer?.choice === "all") save(collection.written());
}
