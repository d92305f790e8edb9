// Runs the controls that load games into the analysis board: the paste form, the file chooser and
// the list of games.

import { byId, el, fill, setText } from "../web/dom.js";
import { gettext, ngettext } from "../web/words.js";
import { BadInput } from "./fen.js";
import { textOf } from "./file-text.js";
import { checkSize, linkedGame } from "./pasted.js";
import { sleep } from "./practice-page.js";
import { shownEvent } from "./shown-event.js";

const MAX_ERRORS_SHOWN = 5;

let listed = null; // The collection that the picker shows.

/** Returns "White – Black" from a game's tags, or null if neither player is named. */
export function titleOf(tags) {
  const [white, black] = ["White", "Black"].map((side) => tags.get(side) ?? "?");
  return white === "?" && black === "?" ? null : `${white} – ${black}`;
}

function showErrors(errors) {
  const more = errors.length - MAX_ERRORS_SHOWN;
  const lines = errors.slice(0, MAX_ERRORS_SHOWN);
  if (more > 0)
    lines.push(
      ngettext("There is %(count)s more error.", "There are %(count)s more errors.", more),
    );
  fill(
    byId("fault"),
    lines.map((line) => el("p", {}, line)),
  ).hidden = errors.length === 0;
}

/** Runs `act`, and shows the message of any `BadInput` that it throws in place of the last one. */
export async function showingErrors(act) {
  showErrors([]);
  try {
    await act();
  } catch (error) {
    if (!(error instanceof BadInput || error instanceof DOMException)) throw error;
    showErrors([error.message]);
  }
}

/** Fills the picker with a collection's games, and marks the one in hand. */
export function listGames(collection, index) {
  const picker = byId("picker");
  if (listed?.text !== collection.text) {
    listed = collection;
    const options = collection.tags.map((tags, place) => {
      const label = [`${place + 1}.`, titleOf(tags) ?? shownEvent(tags), tags.get("Result")];
      return el("option", {}, label.filter(Boolean).join(" "));
    });
    fill(picker, options).closest("label").hidden = options.length < 2;
    byId("guess").hidden = true;
    if (options.length > 1) checkGames(collection, options.length);
  }
  picker.selectedIndex = index;
}

/** Names the games that cannot be read. It yields between games, so that the page stays usable. */
async function checkGames(collection, count) {
  const errors = [];
  for (let index = 0; index < count; index++) {
    await sleep(0);
    if (listed !== collection) return;
    try {
      collection.read(index);
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
      errors.push(error.message);
      showErrors(errors);
    }
    setText(
      byId("checked"),
      gettext("(%(read)s of %(total)s read)", { read: index + 1 - errors.length, total: count }),
    );
  }
}

/** Says so if a file's encoding was a guess, and offers the others. */
function showGuess({ text, encoding }, chosenByPlayer) {
  const guessed = chosenByPlayer || encoding.startsWith("windows");
  // A Windows encoding has a letter for every byte, so here a byte-order mark overruled the guess.
  const overruled = !chosenByPlayer && text.includes("\ufffd");
  setText(
    byId("guess-detail"),
    overruled
      ? gettext("Characters that could not be read are shown as %(sign)s.", { sign: "\ufffd" })
      : "",
  );
  byId("encoding").value = encoding;
  byId("encoding").closest("label").hidden = overruled;
  byId("guess").hidden = !guessed;
}

/**
 * Wires up the controls. `onText` is given FEN or PGN, `onLink` the id of a site's game, and
 * `onPick` a game's index. Each may throw `BadInput`.
 */
export function setUpLoading({ onText, onLink, onPick }) {
  let file = null;

  async function openFile(chosen, encoding) {
    checkSize(chosen);
    // A copy can be read again in another encoding, whatever becomes of the file.
    const copy = new Blob([await chosen.arrayBuffer()]);
    const read = await textOf(copy, encoding);
    onText(read.text);
    file = copy;
    showGuess(read, Boolean(encoding));
  }

  function paste(text) {
    checkSize(new Blob([text]));
    const id = linkedGame(text);
    return id ? onLink(id) : onText(text);
  }

  byId("picker").onchange = ({ target }) => showingErrors(() => onPick(target.selectedIndex));
  byId("paste").onsubmit = (event) => {
    event.preventDefault();
    showingErrors(() => paste(event.target.elements.text.value));
  };
  byId("browse").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    if (target.files.length) await showingErrors(() => openFile(target.files[0]));
    target.value = ""; // Otherwise the same file could not be chosen again once it is corrected.
  };
  byId("encoding").onchange = ({ target }) => showingErrors(() => openFile(file, target.value));
}
