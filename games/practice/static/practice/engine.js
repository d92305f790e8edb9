// Stockfish in a worker, which starts at the first search. A new search ends the one before.

import { forSide, mateIn } from "./score.js";
import { PASS, pathTo } from "./tree.js";

const SCRIPT = new URL("../vendor/stockfish.wasm.js", import.meta.url);
const START_PATIENCE = 60_000; // A policy that forbids WebAssembly makes it hang without a word.
const STOP_PATIENCE = 400;
const INFO =
  /^info depth (\d+) .*multipv (\d+) score (cp|mate) (-?\d+) nodes .* pv ((?:\w{4,5} ?)+)/;
const FAILED = "The engine could not start. Reload the page, or try a browser with WebAssembly.";

/** With the moves that led there, so that the engine knows of repetitions. */
function positionCommand(node) {
  const path = pathTo(node);
  const since = path.findLastIndex(({ move }) => !move || move.san === PASS);
  const moves = path.slice(since + 1).map(({ move }) => move.lan);
  return `position fen ${path[since].fen} moves ${moves.join(" ")}`;
}

export class Engine {
  #worker = null;
  #running = null;
  #next = null;
  #timer;
  #closed = false;

  /**
   * Resolves with the best lines, each `{depth, score, moves}`, or with null if it was stopped.
   * `limit` is what follows UCI's `go`. `onLines` hears of them as they deepen.
   */
  search(node, limit, { width = 1, onLines = () => {} } = {}) {
    this.stop();
    if (this.#closed) return Promise.resolve(null);
    return new Promise((resolve, reject) => {
      this.#next = { node, limit, width, onLines, resolve, reject, lines: [] };
      if (!this.#running) this.#begin();
    });
  }

  stop() {
    this.#next?.resolve(null);
    this.#next = null;
    const search = this.#running;
    if (!search || search.stopped) return;
    search.stopped = true;
    search.resolve(null);
    this.#worker.postMessage("stop");
    // It listens only between depths, and a deep one takes longer than starting again.
    if (search.heard) this.#timer = setTimeout(() => this.#restart(), STOP_PATIENCE);
  }

  close() {
    this.#closed = true;
    this.stop();
    this.#restart();
  }

  #begin() {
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
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#fail();
    this.#timer = setTimeout(() => this.#fail(), START_PATIENCE);
    // Its default counts a fifth of a pawn for whoever is to move, which would saw up a graph.
    this.#worker.postMessage("setoption name Contempt value 0");
  }

  #restart() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#begin();
  }

  #fail() {
    for (const search of [this.#running, this.#next]) search?.reject(new Error(FAILED));
    this.#next = null;
    this.#restart();
  }

  #hear(text) {
    const search = this.#running;
    if (!search) return;
    if (!search.heard) clearTimeout(this.#timer);
    search.heard = true;
    if (text.startsWith("bestmove")) {
      search.resolve(search.lines);
      return this.#begin();
    }
    const [, depth, rank, unit, amount, moves] = INFO.exec(text) ?? [];
    if (!depth || search.stopped) return;
    const score = forSide(search.node.turn, unit === "cp" ? Number(amount) : mateIn(+amount));
    search.lines[rank - 1] = { depth: Number(depth), score, moves: moves.trim().split(" ") };
    search.onLines(search.lines);
  }
}
