// Brings games to the analysis board, from pasted text or a file, and chooses among them.

import { byId, el, fill } from "../web/dom.js";
import { BadInput } from "./fen.js";
import { gamesIn, gamesPasted, textOf } from "./pasted.js";
import { pause } from "./practice-page.js";

const FAULTS_LISTED = 5;

export function titleOf(tags) {
  const [white, black] = ["White", "Black"].map((side) => tags.get(side) ?? "?");
  return white === "?" && black === "?" ? null : `${white} – ${black}`;
}

function showFaults(faults) {
  const more = faults.length - FAULTS_LISTED;
  const lines = [...faults.slice(0, FAULTS_LISTED), ...(more > 0 ? [`And ${more} more.`] : [])];
  fill(
    byId("fault"),
    lines.map((line) => el("p", {}, line)),
  ).hidden = faults.length === 0;
}

function faultIn(act, prefix = "") {
  try {
    act();
    return [];
  } catch (error) {
    if (error instanceof BadInput) return [prefix + error.message];
    throw error;
  }
}

/** Calls `onGame` only with one that is sound. Returns a function that takes text of our own. */
export function loader(onGame) {
  const picker = byId("picker");
  let games = [];

  const prefix = (index) => (games.length > 1 ? `Game ${index + 1}. ` : "");

  function pick(index) {
    const entry = games[index];
    const faults = faultIn(() => {
      entry.game ??= entry.read(); // It keeps what the player adds to it.
      onGame(entry.game);
    }, prefix(index));
    showFaults(faults);
    return faults;
  }

  /** A game at a time, so that the page stays usable while a large file is played through. */
  async function checkTheRest(mine, faults) {
    for (let index = 1; index < mine.length; index++) {
      await pause(0);
      if (games !== mine) return;
      const found = faultIn(mine[index].read, prefix(index));
      if (faults.length < faults.push(...found)) showFaults(faults);
      byId("checked").textContent = `(${index + 1 - faults.length} of ${mine.length} read)`;
    }
  }

  function stock(found) {
    if (found.length === 1) found[0].game = found[0].read();
    games = found;
    const options = games.map(({ tags }, index) => {
      const label = [`${index + 1}.`, titleOf(tags), tags.get("Result")].filter(Boolean).join(" ");
      return el("option", {}, label);
    });
    fill(picker, options).closest("label").hidden = games.length < 2;
    checkTheRest(games, pick(0));
  }

  function take(read, text) {
    const faults = faultIn(() => stock(read(text)));
    if (faults.length) showFaults(faults);
  }

  picker.onchange = () => pick(picker.selectedIndex);
  byId("paste").onsubmit = (event) => {
    event.preventDefault();
    take(gamesPasted, event.target.elements.text.value);
  };
  byId("browse").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    await textOf(target.files[0]).then(
      (text) => take(gamesIn, text),
      ({ message }) => showFaults([message]),
    );
    target.value = ""; // Or the same file, once it is mended, could not be chosen again.
  };
  return (text) => take(gamesIn, text);
}
