// Warns a player who is on another page during their game, and counts down their time to return.

import { countdown } from "../games/clocks.js";
import { socket } from "../live/connection.js";
import { el, setText } from "../web/dom.js";
import { gettext } from "../web/words.js";

const REDRAW_MS = 200;

let returnBy = null; // It is in `performance.now()` time, and null if no countdown is running.
let timer;

// The banner is read out whenever it changes, but a timer inside it is not.
export const absenceWarning = el("span", { role: "timer", "aria-live": "off" });

function draw() {
  clearTimeout(timer);
  const left = returnBy === null ? null : returnBy - performance.now();
  setText(
    absenceWarning,
    left === null
      ? gettext("Your game is in progress. If you do not return to it, you will lose.")
      : gettext("Your game is in progress. You have %(time)s to return to it.", {
          time: countdown(left),
        }),
  );
  if (left > 0) timer = setTimeout(draw, REDRAW_MS);
}

/** Keeps the warning in step with the server's pings. Call it once. */
export function followAbsence() {
  socket.on("ping", ({ return_within: left }) => {
    returnBy = left === undefined ? null : performance.now() + left;
    draw();
  });
  draw();
}
