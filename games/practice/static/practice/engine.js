// Runs Stockfish in a worker, which starts at the first search.

import { forSide, mateIn } from "./score.js";
import { PASS, pathTo } from "./tree.js";

const SCRIPT = new URL("../vendor/stockfish.wasm.js", import.meta.url);
// The engine hangs silently if a security policy forbids WebAssembly.
const START_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 400;
const INFO =
  /^info depth (\d+) .*multipv (\d+) score (cp|mate) (-?\d+) nodes .* pv ((?:\w{4,5} ?)+)/;
const FAILED = "The engine could not start. Reload the page, or try a browser with WebAssembly.";

/** Builds UCI's `position` command, with the moves so far so that the engine sees repetitions. */
function positionCommand(node) {
  const path = pathTo(node);
  const since = path.findLastIndex(({ move }) => !move || move.san === PASS);
  const moves = path.slice(since + 1).map(({ move }) => move.lan);
  return `position fen ${path[since].fen} moves ${moves.join(" ")}`;
}

/** Runs one search at a time. A new search stops the previous one. */
export class Engine {
  #worker = null;
  #running = null;
  #next = null;
  #timer;
  #closed = false;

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
    this.#worker.postMessage("stop");
    // The engine reads commands only between depths, and a deep one takes longer than a restart.
    if (search.hasOutput) this.#timer = setTimeout(() => this.#restart(), STOP_TIMEOUT_MS);
  }

  /** Stops, and has the next search start on a new worker, which remembers nothing of the last. */
  reset() {
    this.stop();
    this.#restart();
  }

  /** Ends the worker for good. Later searches resolve with null. */
  close() {
    this.#closed = true;
    this.reset();
  }

  #startNext() {
    clearTimeout(this.#timer);
    [this.#running, this.#next] = [this.#next, null];
    if (!this.#running) return;
    if (!this.#worker) this.#launch();
    const { node, limit, width } = this.#running;
    this.#worker.postMessage(`setoption name MultiPV value ${width}`);
    this.#worker.postMessage(positionCommand(node));
    this.#worker.postMessage(`go ${limit}`);
  }

  #launch() {
    this.#worker = new Worker(SCRIPT);
    this.#worker.onmessage = ({ data }) => this.#onOutput(data);
    this.#worker.onerror = () => this.#fail();
    this.#timer = setTimeout(() => this.#fail(), START_TIMEOUT_MS);
    // By default the side to move gets a fifth of a pawn, which would make the graph zigzag.
    this.#worker.postMessage("setoption name Contempt value 0");
  }

  #restart() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#startNext();
  }

  #fail() {
    for (const search of [this.#running, this.#next]) search?.reject(new Error(FAILED));
    this.#next = null;
    this.#restart();
  }

  #onOutput(text) {
    const search = this.#running;
    if (!search) return;
    if (!search.hasOutput) clearTimeout(this.#timer);
    search.hasOutput = true;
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
