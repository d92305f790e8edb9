// Requests a seat at a table, and keeps retrying while its host or the server is unavailable.

const RETRY_DELAY_MS = 1500;
const RETRYABLE_CODES = ["host_away", "offline", "unavailable"];

/** Makes one request for a seat at a time, and calls `changed` whenever `retrying` changes. */
export class SeatRequest {
  /** The table's `id` and the last refusal's `message` while retrying, and otherwise null. */
  retrying = null;
  #socket;
  #changed;
  #attempt = 0;

  constructor(socket, changed) {
    this.#socket = socket;
    this.#changed = changed;
  }

  /**
   * Asks for a seat until it is given or `stop` is called. Rejects if a refusal is not retryable.
   */
  async start({ id }) {
    this.stop();
    const attempt = this.#attempt;
    while (attempt === this.#attempt) {
      try {
        await this.#socket.request("table.sit", { table: id });
        return this.stop();
      } catch (refusal) {
        if (attempt !== this.#attempt) return;
        if (!RETRYABLE_CODES.includes(refusal.code)) {
          this.stop();
          throw refusal;
        }
        this.#setRetrying({ id, message: refusal.message });
        await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
      }
    }
  }

  stop() {
    this.#attempt++;
    this.#setRetrying(null);
  }

  #setRetrying(retrying) {
    if (retrying?.message === this.retrying?.message) return;
    this.retrying = retrying;
    this.#changed();
  }
}
