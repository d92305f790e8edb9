// A WebSocket client for the site's protocol. It reconnects by itself, and settles each request's
// promise with the `ack` or `error` that answers it.

import { gettext } from "../web/words.js";

const LANGUAGE = document.documentElement.lang;
const ADDRESS = `${location.origin.replace("http", "ws")}/ws?language=${LANGUAGE}`;

const IDLE_TIMEOUT_MS = 35_000; // An idle socket is pinged every 25 s.
const HELLO_TIMEOUT_MS = 5000;
const PROBE_TIMEOUT_MS = 2500;
const MAX_RETRY_DELAY_MS = 3000;

const TOO_MANY_SOCKETS = 4002;
const MEMBERS_ONLY = 4003;

const OFFLINE = {
  code: "offline",
  message: gettext("There is no connection to the server right now."),
};

/**
 * Holds one connection to the server. It emits each message under its type, and `down` when the
 * connection is lost.
 */
export class Socket {
  connected = false;
  #silenceTimeout = IDLE_TIMEOUT_MS;
  #socket = null;
  #listeners = new Map();
  #pendingRequests = new Map();
  #lastId = 0;
  #failures = 0;
  #timer;
  #started = false;

  /** Calls `listener` with every message of this type. */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** Opens the connection. Later calls do nothing. */
  start() {
    if (this.#started) return;
    this.#started = true;
    for (const type of ["online", "focus"]) addEventListener(type, () => this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    this.#connect();
  }

  /** Sets how long a silence means that the connection is dead. Null restores the default. */
  setSilenceTimeout(milliseconds) {
    const timeout = milliseconds ?? IDLE_TIMEOUT_MS;
    if (timeout === this.#silenceTimeout) return;
    this.#silenceTimeout = timeout;
    if (this.connected) this.#reconnectAfter(timeout);
  }

  /** Sends a message without waiting for an answer. It is dropped if there is no connection. */
  send(type, fields = {}) {
    if (!this.connected || this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ type, ...fields }));
  }

  /**
   * Sends a message, and resolves with the server's `ack`. It rejects with the server's refusal, or
   * with the code `offline` if the connection is down or is lost first.
   */
  request(type, fields = {}) {
    if (!this.connected) return Promise.reject(OFFLINE);
    const id = ++this.#lastId;
    this.send(type, { id, ...fields });
    return new Promise((resolve, reject) => this.#pendingRequests.set(id, { resolve, reject }));
  }

  /** Closes the connection without scheduling a new one. */
  close() {
    clearTimeout(this.#timer);
    this.#disconnect();
  }

  /** Drops the connection and opens a new one, after a delay that grows with each failure. */
  #reconnect(code) {
    this.close();
    for (const { reject } of this.#pendingRequests.values()) reject(OFFLINE);
    this.#pendingRequests.clear();
    // Reconnecting at once would push out another tab, so wait until this one is looked at.
    const tooManyTabs = code === TOO_MANY_SOCKETS;
    const membersOnly = code === MEMBERS_ONLY;
    this.#emit({ type: "down", tooManyTabs, membersOnly });
    if (tooManyTabs || membersOnly) return;
    // The jitter keeps a whole club from reconnecting at the same instant after a restart.
    const wait =
      Math.min(MAX_RETRY_DELAY_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), wait);
  }

  #connect() {
    this.#socket = new WebSocket(ADDRESS);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#reconnect(code);
    // Each failure allows more time, so that retries cannot keep a busy server from ever answering.
    this.#reconnectAfter(HELLO_TIMEOUT_MS + Math.min(this.#failures, 5) * 1000);
  }

  #disconnect() {
    this.connected = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #receive(message) {
    this.#reconnectAfter(this.#silenceTimeout);
    if (message.type === "hello") {
      this.connected = true;
      this.#failures = 0;
    } else if (message.type === "ping") {
      this.send("pong", { n: message.n });
    } else if (this.#pendingRequests.has(message.id)) {
      const { resolve, reject } = this.#pendingRequests.get(message.id);
      this.#pendingRequests.delete(message.id);
      (message.type === "ack" ? resolve : reject)(message);
    }
    this.#emit(message);
  }

  #emit(message) {
    for (const listener of this.#listeners.get(message.type) ?? []) listener(message);
  }

  /**
   * Checks that the connection is alive by sending a message that the server must answer, or opens
   * one if there is none. A socket can die unnoticed while a phone sleeps.
   */
  #probe() {
    if (this.connected) {
      this.send("pong", { id: ++this.#lastId, n: -1 });
      this.#reconnectAfter(PROBE_TIMEOUT_MS);
    } else if (!this.#socket) {
      this.#connect();
    }
  }

  #reconnectAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#reconnect(), milliseconds);
  }
}
