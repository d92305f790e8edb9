// Searches positions with Stockfish, which is loaded at the first search.

import { gettext, percent } from "../web/words.js";
import { EngineWorker } from "./engine-worker.js";
import { forSide, mateIn } from "./score.js";
import { PASS, pathTo } from "./tree.js";

const STOP_TIMEOUT_MS = 2000;
const INFO =
  /^info depth (\d+) .*multipv (\d+) score (cp|mate) (-?\d+) nodes .* pv ((?:\w{4,5} ?)+)/;
const FAILED = gettext(
  "The engine could not be loaded. Check your connection, and reload the page.",
);
const IMPOSSIBLE = gettext("The engine can only analyse positions that could happen in a game.");

/** Builds UCI's `position` command, with the moves so far so that the engine sees repetitions. */
function positionCommand(node) {
  const path = pathTo(node);
  const since = path.findLastIndex(({ move }) => !move || move.san === PASS);
  const moves = path.slice(since + 1).map(({ move }) => move.lan);
  return `position fen ${path[since].fen} moves ${moves.join(" ")}`;
}

/** Says how far an engine has loaded, such as "Loading the engine · 40%", or returns null. */
export function loadingNote({ loading }) {
  if (loading === null) return null;
  const note = gettext("Loading the engine");
  return loading ? `${note} · ${percent(loading)}` : note;
}

/** Runs one search at a time. A new search stops the previous one. */
export class Engine {
  /** While the engine loads, this is how much of it has arrived, from 0 to 1. Otherwise it is null. */
  loading = null;
  /** Is called whenever `loading` changes. */
  onLoading = () => {};
  #worker = null;
  #running = null;
  #next = null;
  #timer;
  #closed = false;
  #mustForget = false;

  /**
   * Searches a node, and resolves with the `width` best lines, each `{depth, score, moves}`, or
   * with null if it was stopped. `limit` is the text after UCI's `go`. `onLines` is called with the
   * lines each time they deepen.
   */
  search(node, limit, { width = 1, onLines = () => {} } = {}) {
    this.stop();
    if (this.#closed) return Promise.resolve(null);
    return new Promise((resolve, reject) => {
      this.#next = { node, limit, width, onLines, resolve, reject, lines: [] };
      if (!this.#running) this.#startNext();
    });
  }

  /** Stops the running search, and drops any that is waiting. */
  stop() {
    this.#next?.resolve(null);
    this.#next = null;
    const search = this.#running;
    if (!search || search.stopped) return;
    search.stopped = true;
    search.resolve(null);
    this.#worker.send("stop");
    // An engine that does not answer must not hold up the next search.
    this.#timer = setTimeout(() => this.#restart(), STOP_TIMEOUT_MS);
  }

  /** Stops, and has the next search start with no memory of the earlier ones. */
  reset() {
    this.stop();
    this.#mustForget = true;
  }

  /** Ends the worker for good. Later searches resolve with null. */
  close() {
    this.#closed = true;
    this.stop();
    this.#restart();
  }

  #startNext() {
    clearTimeout(this.#timer);
    this.#running = null;
    if (!this.#next) return;
    if (!this.#worker) this.#launch();
    if (!this.#worker.isReady) return;
    [this.#running, this.#next] = [this.#next, null];
    const { node, limit, width } = this.#running;
    if (this.#mustForget) this.#worker.send("ucinewgame");
    this.#mustForget = false;
    this.#worker.send(`setoption name MultiPV value ${width}`);
    this.#worker.send(positionCommand(node));
    this.#worker.send(`go ${limit}`);
  }

  #launch() {
    this.#worker = new EngineWorker({
      onProgress: (fraction) => this.#setLoading(fraction),
      onReady: () => {
        this.#startNext();
        this.#setLoading(null);
      },
      onOutput: (text) => this.#onOutput(text),
      onError: () => this.#fail(FAILED),
    });
    this.#setLoading(0);
  }

  #setLoading(fraction) {
    if (fraction === this.loading) return;
    this.loading = fraction;
    this.onLoading();
  }

  #restart() {
    this.#worker?.end();
    this.#worker = null;
    this.#setLoading(null);
    this.#startNext();
  }

  #fail(message) {
    const search = this.#running ?? this.#next;
    search?.reject(new Error(message));
    if (search === this.#next) this.#next = null;
    this.#restart();
  }

  #onOutput(text) {
    const search = this.#running;
    if (!search) return;
    // Stockfish quits if a side has more pieces than its pawns could have become.
    if (text.includes("CRITICAL ERROR")) return this.#fail(IMPOSSIBLE);
    if (text.startsWith("bestmove")) {
      search.resolve(search.lines);
      return this.#startNext();
    }
    const [, depth, rank, unit, amount, moves] = INFO.exec(text) ?? [];
    if (!depth || search.stopped) return;
    const score = forSide(search.node.turn, unit === "cp" ? Number(amount) : mateIn(+amount));
    search.lines[rank - 1] = { depth: Number(depth), score, moves: moves.trim().split(" ") };
    search.onLines(search.lines);
  }
}
