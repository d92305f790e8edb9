// Shows the engine's evaluation on the analysis board: the score, the bar, an arrow and the best
// lines.

import { shownMove } from "../games/shown-move.js";
import { verdict } from "../games/status.js";
import { onPreferencesChange } from "../players/preferences.js";
import { byId, el, fill, setText } from "../web/dom.js";
import { browserStorage } from "../web/storage.js";
import { gettext } from "../web/words.js";
import { loadingNote } from "./engine.js";
import { ENGINE_NAME } from "./engine-worker.js";
import { finalScore } from "./review.js";
import { chances, shownScore } from "./score.js";
import { ending, numberOf, preview } from "./tree.js";

// This is enough for a club, and spares a phone's battery.
const SEARCH_LIMIT = "depth 20 movetime 10000";
const LINES_SHOWN = 3;
const PLIES_SHOWN = 8;
const REDRAW_INTERVAL_MS = 120;

/**
 * Returns a function that analyses a node and shows the result. While its `reviewing` argument is
 * true, it starts no search, because the review needs the engine.
 */
export function bestLines(engine, board, onMove) {
  const toggle = byId("engine-on");
  // The rows are reused, so that one keeps its focus and stays clickable while its text changes.
  const rows = Array.from({ length: LINES_SHOWN }, () => el("button", { disabled: true }));
  let node = null;
  let busy = false;
  let timer = null;
  let note = "";
  let shownLines = [];

  /** Shows what the engine is doing, unless it is still loading. */
  function drawNote(text) {
    note = text;
    const loading = busy || toggle.checked ? loadingNote(engine) : null;
    setText(byId("depth"), loading ?? note);
    byId("depth").classList.toggle("waiting", loading !== null);
  }

  function drawScore(score, text) {
    setText(byId("score"), score === null ? "–" : shownScore(score));
    drawNote(text);
    const white = Math.round(50 + 50 * chances(score ?? 0));
    byId("bar").style.setProperty("--white", `${white}%`);
    byId("bar").setAttribute("aria-valuenow", white);
  }

  function drawRows(lines) {
    shownLines = lines;
    for (const [index, row] of rows.entries()) {
      const { score, moves } = lines[index] ?? {};
      row.disabled = row.ariaHidden = !moves;
      fill(row);
      if (!moves) continue;
      const sans = preview(node, moves.slice(0, PLIES_SHOWN)).map((each, ply) => {
        const move = shownMove(each.move.san);
        return each.ply % 2 || !ply ? `${numberOf(each)} ${move}` : move;
      });
      fill(row, el("strong", {}, shownScore(score)), " ", el("span", {}, sans.join(" ")));
      row.onclick = () => onMove(moves[0]);
    }
  }

  function onLines(lines) {
    timer ??= setTimeout(() => {
      timer = null;
      if (!byId("closed").hidden) return; // A game has started, and the board is hidden.
      const [{ score, depth, moves }] = lines;
      drawScore(score, gettext("%(engine)s · depth %(depth)s", { engine: ENGINE_NAME, depth }));
      drawRows(lines);
      board.point(preview(node, moves.slice(0, 1))[0].move);
    }, REDRAW_INTERVAL_MS);
  }

  function analyse() {
    clearTimeout(timer);
    timer = null;
    if (!busy) engine.stop();
    drawRows([]);
    board.point(null);
    byId("lines").hidden = !toggle.checked;
    const final = finalScore(node);
    if (final !== null) {
      const result = final ? (final > 0 ? "1-0" : "0-1") : "1/2-1/2";
      return drawScore(final, verdict({ result, reason: ending(node) }, null)[1]);
    }
    if (busy || !toggle.checked)
      return drawScore(node.score, busy ? gettext("Reviewing") : gettext("Engine off"));
    drawNote(gettext("%(engine)s · thinking", { engine: ENGINE_NAME }));
    engine
      .search(node, SEARCH_LIMIT, { width: LINES_SHOWN, onLines })
      .catch(({ message }) => drawScore(null, message));
  }

  onPreferencesChange(() => drawRows(shownLines));
  engine.onLoading = () => drawNote(note);
  fill(byId("lines"), rows);
  toggle.checked = browserStorage.get("engine") !== false;
  toggle.onchange = () => {
    browserStorage.set("engine", toggle.checked);
    analyse();
  };

  return (position, reviewing) => {
    [node, busy] = [position, reviewing];
    analyse();
  };
}
