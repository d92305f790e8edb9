// The checkbox with which a player keeps ratings out of sight until their game ends.

import { complain } from "../web/toast.js";
import { socket } from "./page.js";

export function hidingRatings(checkbox, changed = () => {}) {
  checkbox.onchange = () => {
    changed();
    socket.request("player.prefer", { hides_ratings: checkbox.checked }).catch(complain);
  };
}
