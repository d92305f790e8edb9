// Knows where the player sits, and takes them to a game that starts.

import { currentGame } from "../games/current-game.js";
import { play } from "../games/sounds.js";
import { socket } from "../live/connection.js";
import { markedName } from "../players/name.js";
import { tabStorage } from "../web/storage.js";
import { beckon } from "../web/title.js";
import { complain, toast } from "../web/toast.js";
import { isAt } from "./seat-banner.js";
import { Sitting } from "./seat-request.js";

const TIME_TO_RING = 700;
const QUEUE = "the queue";

class Seat {
  table = null;
  queued = null;
  invitations = [];
  sitting = new Sitting(socket, () => this.#tell());
  #listeners = [];
  #cancelling = false;
  #closed = null; // the last invitation of ours that closed unanswered

  /** The id of the game that the player is in, or null. */
  get game() {
    return currentGame.id;
  }

  /** Starts updating the seat from the server's messages. Call it once. */
  followServer() {
    socket.on("hello", ({ table, game, invitations, queued }) => {
      Object.assign(this, { invitations, queued });
      // The table may have been this tab's on the page before.
      if (game && [game, QUEUE].includes(tabStorage.get("table"))) this.#start(game);
      else this.#set(table, game);
    });
    socket.on("table.opened", ({ table }) => {
      this.sitting.stop(); // They may have chosen this seat in another tab.
      this.#set(table, null);
    });
    socket.on("table.queued", ({ queued }) => {
      if (queued) this.sitting.stop();
      this.queued = queued;
      this.#set(this.table, this.game);
    });
    socket.on("table.invited", ({ table }) => {
      if (!this.game) {
        play("offer");
        beckon(`${markedName(table.host)} invites you`);
      }
      this.invitations.push(table);
      this.#set(this.table, this.game);
    });
    socket.on("table.closed", ({ table: id }) => {
      const invited = this.table?.id === id && !this.#cancelling && this.table.invited;
      // Another seat may be about to take its place, and then nobody has said no.
      const unanswered = () => !this.table && !this.queued && !this.game;
      if (invited) {
        const say = () => unanswered() && toast(`${invited} did not take the seat.`);
        this.#closed = { id, invited, timer: setTimeout(say, 200) };
      }
      this.invitations = this.invitations.filter((table) => table.id !== id);
      this.#set(this.table?.id === id ? null : this.table, this.game);
    });
    socket.on("table.declined", ({ table, reason, message }) => {
      if (this.#closed?.id !== table || reason === "generic") return;
      clearTimeout(this.#closed.timer);
      toast(`${this.#closed.invited} declined: ${message}`);
    });
    socket.on("game.started", ({ game }) => this.#start(game));
    socket.on("seat.freed", ({ game }) => {
      if (!isAt(`/games/${game}`)) toast("Your game has ended. It is on your profile.");
      this.#set(this.table, null);
    });
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Asks for a seat, or gives one up. Either ends any attempt at another. */
  choose(type, fields) {
    this.sitting.stop();
    return socket.request(type, fields);
  }

  cancel() {
    this.#cancelling = true;
    this.choose("table.leave")
      .catch(complain)
      .finally(() => {
        this.#cancelling = false;
      });
  }

  sit(table) {
    this.sitting.start(table).catch(complain);
  }

  decline(table) {
    if (this.sitting.held?.id === table) this.sitting.stop();
    socket.request("table.decline", { table }).catch(complain);
  }

  #start(game) {
    this.sitting.stop();
    this.invitations = this.invitations.filter((table) => table.id !== game);
    this.queued = null;
    this.#set(null, game);
    const page = `/games/${game}`;
    if (isAt(page)) return;
    // Going back to a table's link would only lead to its game again.
    const go = () => location[isAt(`/tables/${game}`) ? "replace" : "assign"](page);
    if (!document.hidden) return go();
    // The next page may not be allowed a sound, since nobody has clicked in it.
    play("start");
    beckon("Your game has started");
    if (currentGame.opensWhileHidden) setTimeout(go, TIME_TO_RING);
  }

  #set(table, game) {
    this.table = table;
    currentGame.set(game);
    tabStorage.set("table", table?.id ?? (this.queued && QUEUE));
    this.#tell();
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}

export const seat = new Seat();
