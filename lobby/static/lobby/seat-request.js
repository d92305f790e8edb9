// Sits down at a table, and keeps trying while its host is not connected.

const RETRY = 1500;
const WORTH_RETRYING = ["host_away", "offline", "unavailable"];

export class Sitting {
  /** The table's `id` and the refusal's `message`, while a seat is being tried for again. */
  held = null;
  #socket;
  #changed;
  #attempt = 0;

  constructor(socket, changed) {
    this.#socket = socket;
    this.#changed = changed;
  }

  /** Rejects with any refusal that is not worth retrying. */
  async start(id) {
    this.stop();
    const mine = this.#attempt;
    while (mine === this.#attempt) {
      try {
        await this.#socket.request("table.sit", { table: id });
        return this.stop();
      } catch (refusal) {
        if (mine !== this.#attempt) return;
        if (!WORTH_RETRYING.includes(refusal.code)) {
          this.stop();
          throw refusal;
        }
        this.#hold({ id, message: refusal.message });
        await new Promise((resolve) => setTimeout(resolve, RETRY));
      }
    }
  }

  stop() {
    this.#attempt++;
    this.#hold(null);
  }

  #hold(held) {
    if (held?.message === this.held?.message) return;
    this.held = held;
    this.#changed();
  }
}
