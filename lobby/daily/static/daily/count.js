// Keeps the masthead's count of the daily games in which it is the player's move, and its
// sign of an offer.

import { socket } from "../live/connection.js";
import { byId, setText } from "../web/dom.js";

const link = byId("my-move");

/** Returns the count as it stands. */
export const myMoveCount = () => Number(link?.querySelector("strong").textContent ?? 0);

export function followMyMoveCount() {
  socket.on("daily.changed", ({ my_move: count, offers }) => {
    if (!link) return;
    setText(link.querySelector("strong"), String(count));
    link.hidden = count === 0;
    byId("my-offers").hidden = offers === 0;
  });
}
