// Loads games into the analysis board from pasted text or a file, and lets the player pick one.

import { byId, el, fill } from "../web/dom.js";
import { BadInput } from "./fen.js";
import { gamesIn, gamesPasted, textOf } from "./pasted.js";
import { sleep } from "./practice-page.js";

const MAX_ERRORS_SHOWN = 5;

/** Returns "White – Black" from a game's tags, or null if neither player is named. */
export function titleOf(tags) {
  const [white, black] = ["White", "Black"].map((side) => tags.get(side) ?? "?");
  return white === "?" && black === "?" ? null : `${white} – ${black}`;
}

function showErrors(errors) {
  const more = errors.length - MAX_ERRORS_SHOWN;
  const lines = [...errors.slice(0, MAX_ERRORS_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])];
  fill(
    byId("fault"),
    lines.map((line) => el("p", {}, line)),
  ).hidden = errors.length === 0;
}

/** Runs `act`, and returns a list that holds the message of any `BadInput` that it threw. */
function errorsFrom(act, prefix = "") {
  try {
    act();
    return [];
  } catch (error) {
    if (error instanceof BadInput) return [prefix + error.message];
    throw error;
  }
}

/**
 * Wires up the paste form, the file chooser and the game picker. `onGame` is called only with a
 * valid game. Returns a function that loads text from the site itself, which has no size limit.
 */
export function loader(onGame) {
  const picker = byId("picker");
  let games = [];

  const prefix = (index) => (games.length > 1 ? `Game ${index + 1}. ` : "");

  function pick(index) {
    const entry = games[index];
    const errors = errorsFrom(() => {
      entry.game ??= entry.read(); // The game is cached, so that the player's edits are kept.
      onGame(entry.game);
    }, prefix(index));
    showErrors(errors);
    return errors;
  }

  /**
   * Validates the games after the first. It yields between games, so that the page stays usable.
   */
  async function checkTheRest(loaded, errors) {
    for (let index = 1; index < loaded.length; index++) {
      await sleep(0);
      if (games !== loaded) return;
      const found = errorsFrom(loaded[index].read, prefix(index));
      if (errors.length < errors.push(...found)) showErrors(errors);
      byId("checked").textContent = `(${index + 1 - errors.length} of ${loaded.length} read)`;
    }
  }

  function setGames(found) {
    if (found.length === 1) found[0].game = found[0].read();
    games = found;
    const options = games.map(({ tags }, index) => {
      const label = [`${index + 1}.`, titleOf(tags), tags.get("Result")].filter(Boolean).join(" ");
      return el("option", {}, label);
    });
    fill(picker, options).closest("label").hidden = games.length < 2;
    checkTheRest(games, pick(0));
  }

  function load(read, text) {
    const errors = errorsFrom(() => setGames(read(text)));
    if (errors.length) showErrors(errors);
  }

  picker.onchange = () => pick(picker.selectedIndex);
  byId("paste").onsubmit = (event) => {
    event.preventDefault();
    load(gamesPasted, event.target.elements.text.value);
  };
  byId("browse").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    await textOf(target.files[0]).then(
      (text) => load(gamesIn, text),
      ({ message }) => showErrors([message]),
    );
    target.value = ""; // Otherwise the same file could not be chosen again once it is corrected.
  };
  return (text) => load(gamesIn, text);
}
