// The checkbox with which a player keeps ratings out of sight until their game ends.

import { socket } from "../live/connection.js";
import { complain } from "../web/toast.js";

export function hidingRatings(checkbox, changed = () => {}) {
  checkbox.onchange = () => {
    changed();
    socket.request("player.prefer", { hides_ratings: checkbox.checked }).catch(complain);
  };
}
