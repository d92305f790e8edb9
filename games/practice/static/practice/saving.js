// Saves the game in hand, or all the games of its file, as PGN.

import { ask } from "../web/dialog.js";
import { el, saveFile } from "../web/dom.js";
import { gettext, ngettext } from "../web/words.js";
import { writeGame } from "./pgn-writer.js";

function save(pgn) {
  saveFile(new Blob([pgn], { type: "application/x-chess-pgn" }), "analysis.pgn");
}

/** Saves `game`. If its collection has other games, it first asks whether to save them too. */
export async function savePgn(game, collection) {
  const count = collection?.tags.length ?? 1;
  if (count === 1) return save(writeGame(game));
  const body = el("p", {}, gettext("Your moves and comments are saved either way."));
  const choices = {
    all: [ngettext("%(count)s game", "All %(count)s games", count), "primary"],
    one: [gettext("This game")],
  };
  const answer = await ask(gettext("Which games do you want to save?"), body, choices);
  if (answer?.choice === "one") save(writeGame(game));
  if (answer?.choice === "all") save(collection.written());
}
