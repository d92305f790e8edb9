// Tracks the player's table, queue, invitations and game, and opens a game when it starts.

import { currentGame } from "../games/current-game.js";
import { play } from "../games/sounds.js";
import { socket } from "../live/connection.js";
import { markedName } from "../players/name.js";
import { tabStorage } from "../web/storage.js";
import { alertInTitle } from "../web/title.js";
import { toast, toastRefusal } from "../web/toast.js";
import { isAt } from "./seat-banner.js";
import { SeatRequest } from "./seat-request.js";

const START_SOUND_MS = 700;
const QUEUE = "the queue";

/** Holds the player's place in the lobby, and sends their requests to change it. */
class Seat {
  table = null;
  queued = null;
  invitations = [];
  seatRequest = new SeatRequest(socket, () => this.#notify());
  #listeners = [];
  #cancelling = false;
  #closedInvitation = null; // The player's last invitation that closed unanswered.

  /** The id of the game that the player is in, or null. */
  get game() {
    return currentGame.id;
  }

  /** Starts updating the seat from the server's messages. Call it once. */
  followServer() {
    socket.on("hello", ({ table, game, invitations, queued }) => {
      Object.assign(this, { invitations, queued });
      // Open the game if this tab was waiting for it before the page was loaded.
      if (game && [game, QUEUE].includes(tabStorage.get("table"))) this.#openGame(game);
      else this.#set(table, game);
    });
    socket.on("table.opened", ({ table }) => {
      this.seatRequest.stop(); // They may have chosen this seat in another tab.
      this.#set(table, null);
    });
    socket.on("table.queued", ({ queued }) => {
      if (queued) this.seatRequest.stop();
      this.queued = queued;
      this.#set(this.table, this.game);
    });
    socket.on("table.invited", ({ table }) => {
      if (!this.game) {
        play("offer");
        alertInTitle(`${markedName(table.host)} invites you`);
      }
      this.invitations.push(table);
      this.#set(this.table, this.game);
    });
    socket.on("table.closed", ({ table: id }) => {
      const invited = this.table?.id === id && !this.#cancelling && this.table.invited;
      // Wait briefly, since the table also closes when the player takes another seat.
      const unanswered = () => !this.table && !this.queued && !this.game;
      if (invited) {
        const say = () => unanswered() && toast(`${invited} did not take the seat.`);
        this.#closedInvitation = { id, invited, timer: setTimeout(say, 200) };
      }
      this.invitations = this.invitations.filter((table) => table.id !== id);
      this.#set(this.table?.id === id ? null : this.table, this.game);
    });
    socket.on("table.declined", ({ table, reason, message }) => {
      if (this.#closedInvitation?.id !== table || reason === "generic") return;
      clearTimeout(this.#closedInvitation.timer);
      toast(`${this.#closedInvitation.invited} declined: ${message}`);
    });
    socket.on("game.started", ({ game }) => this.#openGame(game));
    socket.on("seat.freed", ({ game }) => {
      if (!isAt(`/games/${game}`)) toast("Your game has ended. It is on your profile.");
      this.#set(this.table, null);
    });
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Sends a request that takes or gives up a seat. It first stops any retries for another seat. */
  choose(type, fields) {
    this.seatRequest.stop();
    return socket.request(type, fields);
  }

  /** Leaves the player's table or queue. */
  cancel() {
    this.#cancelling = true;
    this.choose("table.leave")
      .catch(toastRefusal)
      .finally(() => {
        this.#cancelling = false;
      });
  }

  /** Sits down at a table, retrying while its host is away. */
  sit(table) {
    this.seatRequest.start(table).catch(toastRefusal);
  }

  decline(table) {
    if (this.seatRequest.retrying?.id === table) this.seatRequest.stop();
    socket.request("table.decline", { table }).catch(toastRefusal);
  }

  /**
   * Goes to the page of a game that has started. A hidden tab plays a sound and changes its title
   * instead, and then follows only if `currentGame.opensWhileHidden` is set.
   */
  #openGame(game) {
    this.seatRequest.stop();
    this.invitations = this.invitations.filter((table) => table.id !== game);
    this.queued = null;
    this.#set(null, game);
    const page = `/games/${game}`;
    if (isAt(page)) return;
    // Going back to a table's link would only lead to its game again.
    const go = () => location[isAt(`/tables/${game}`) ? "replace" : "assign"](page);
    if (!document.hidden) return go();
    // Play the sound here. The next page may not be allowed to, as nobody has clicked in it yet.
    play("start");
    alertInTitle("Your game has started");
    if (currentGame.opensWhileHidden) setTimeout(go, START_SOUND_MS);
  }

  #set(table, game) {
    this.table = table;
    currentGame.set(game);
    tabStorage.set("table", table?.id ?? (this.queued && QUEUE));
    this.#notify();
  }

  #notify() {
    for (const listener of this.#listeners) listener();
  }
}

export const seat = new Seat();
