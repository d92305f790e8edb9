// Runs the checkbox with which a player hides ratings until their game ends.

import { socket } from "../live/connection.js";
import { toastRefusal } from "../web/toast.js";

/** Saves the preference whenever `checkbox` changes, and calls `changed`. */
export function setUpHideRatings(checkbox, changed = () => {}) {
  checkbox.onchange = () => {
    changed();
    socket.request("player.prefer", { hides_ratings: checkbox.checked }).catch(toastRefusal);
  };
}
