// Downloads and starts the build of Stockfish that this browser can run.

export const ENGINE_NAME = "Stockfish 19";

// The WebAssembly build needs SIMD, which Safari has only from 16.4. The other build is the same
// engine in plain JavaScript. It finds the same moves, but more slowly.
const WASM = new URL("../vendor/stockfish.wasm", import.meta.url);
// Stockfish reads the address of its WebAssembly from after the #.
const FAST_SCRIPT = new URL(`./engine-host.js#${encodeURIComponent(WASM)}`, import.meta.url);
const PLAIN_SCRIPT = new URL("../vendor/stockfish-plain.js", import.meta.url);
// A WebAssembly module that declares one function type, whose result is a SIMD vector.
const SIMD_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);
// A download is given up once nothing has been heard of it for this long.
const SILENCE_TIMEOUT_MS = 120_000;

/** Runs Stockfish in a worker. */
export class EngineWorker {
  isReady = false;
  #worker;
  #timer;
  #progress = new MessageChannel();

  /**
   * Starts the download. `onProgress` is given the fraction that has arrived, though only by the
   * WebAssembly build. After `onReady`, `onOutput` is given each line that the engine prints.
   */
  constructor({ onProgress, onReady, onOutput, onError }) {
    const expectNews = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(onError, SILENCE_TIMEOUT_MS);
    };
    const hasSimd = globalThis.WebAssembly?.validate(SIMD_MODULE);
    this.#worker = new Worker(hasSimd ? FAST_SCRIPT : PLAIN_SCRIPT);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      onError();
    };
    this.#worker.onmessage = ({ data }) => {
      if (this.isReady) return onOutput(data);
      if (data !== "readyok") return;
      this.isReady = true;
      this.#stopWatchingDownload();
      onReady();
    };
    this.#progress.port1.onmessage = ({ data }) => {
      expectNews();
      onProgress(data.percent);
    };
    this.#worker.postMessage({ progressPort: this.#progress.port2 }, [this.#progress.port2]);
    this.send("isready");
    expectNews();
  }

  /** Sends a UCI command. */
  send(command) {
    this.#worker.postMessage(command);
  }

  /** Ends the worker. Nothing more is heard from it. */
  end() {
    this.#stopWatchingDownload();
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }

  #stopWatchingDownload() {
    clearTimeout(this.#timer);
    this.#progress.port1.onmessage = null;
    this.#progress.port1.close();
  }
}
