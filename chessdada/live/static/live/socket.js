// The tab's one socket. It reconnects by itself, and turns each `ack` or `error` into a promise.

const IDLE_PATIENCE = 35_000; // An idle socket is pinged every 25 s.
const HELLO_PATIENCE = 5000;
const CHECK_PATIENCE = 2500;
const LONGEST_RETRY = 3000;

const TOO_MANY_SOCKETS = 4002;

const OFFLINE = { code: "offline", message: "There is no connection to the server just now." };

/** Emits each message by its type, and `down` when the connection is lost. */
export class Socket {
  connected = false;
  #patience = IDLE_PATIENCE;
  #socket = null;
  #listeners = new Map();
  #unanswered = new Map();
  #lastId = 0;
  #failures = 0;
  #timer;
  #started = false;

  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  start() {
    if (this.#started) return;
    this.#started = true;
    for (const type of ["online", "focus"]) addEventListener(type, () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    this.#connect();
  }

  /** Sets how long a silence means that the connection is dead, or with null, the usual. */
  expectNewsWithin(milliseconds) {
    const patience = milliseconds ?? IDLE_PATIENCE;
    if (patience === this.#patience) return;
    this.#patience = patience;
    if (this.connected) this.#giveUpAfter(patience);
  }

  send(type, fields = {}) {
    if (this.connected) this.#socket.send(JSON.stringify({ type, ...fields }));
  }

  request(type, fields = {}) {
    if (!this.connected) return Promise.reject(OFFLINE);
    const id = ++this.#lastId;
    this.send(type, { id, ...fields });
    return new Promise((resolve, reject) => this.#unanswered.set(id, { resolve, reject }));
  }

  /** Ends the connection for good. */
  close() {
    clearTimeout(this.#timer);
    this.#abandon();
  }

  /** Starts again on a new connection, after a wait that grows with each failure. */
  #reconnect(code) {
    this.close();
    for (const { reject } of this.#unanswered.values()) reject(OFFLINE);
    this.#unanswered.clear();
    // Coming straight back would push out another tab. This one waits until it is looked at.
    const tooManyTabs = code === TOO_MANY_SOCKETS;
    this.#emit({ type: "down", tooManyTabs });
    if (tooManyTabs) return;
    // The jitter keeps a whole club from knocking at the same instant after a restart.
    const wait = Math.min(LONGEST_RETRY, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), wait);
  }

  #connect() {
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#reconnect(code);
    // A busy server gets longer each time, so that its own crowd cannot keep it from answering.
    this.#giveUpAfter(HELLO_PATIENCE + Math.min(this.#failures, 5) * 1000);
  }

  #abandon() {
    this.connected = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #receive(message) {
    this.#giveUpAfter(this.#patience);
    if (message.type === "hello") {
      this.connected = true;
      this.#failures = 0;
    } else if (message.type === "ping") {
      this.send("pong", { n: message.n });
    } else if (this.#unanswered.has(message.id)) {
      const { resolve, reject } = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      (message.type === "ack" ? resolve : reject)(message);
    }
    this.#emit(message);
  }

  #emit(message) {
    for (const listener of this.#listeners.get(message.type) ?? []) listener(message);
  }

  /** A socket can die unnoticed while a phone sleeps, so ask it for any answer at all. */
  #check() {
    if (this.connected) {
      this.send("pong", { id: ++this.#lastId, n: -1 });
      this.#giveUpAfter(CHECK_PATIENCE);
    } else if (!this.#socket) {
      this.#connect();
    }
  }

  #giveUpAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#reconnect(), milliseconds);
  }
}
