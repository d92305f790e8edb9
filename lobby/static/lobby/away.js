// Tells the server when the player is not looking at this tab, so that no game starts without them.

import { socket } from "../live/connection.js";

const IDLE_MS = 5 * 60 * 1000;
const LOOK_EVERY_MS = 10_000;

let lastActive = Date.now();
let reported = false;

function report() {
  const away = document.hidden || Date.now() - lastActive > IDLE_MS;
  if (away === reported) return;
  reported = away;
  socket.send("player.away", { away });
}

function noteActivity() {
  lastActive = Date.now();
  if (reported) report();
}

export function reportWhenAway() {
  socket.on("hello", () => {
    reported = false; // The server takes a new connection to be looked at.
    report();
  });
  document.addEventListener("visibilitychange", () => {
    lastActive = Date.now();
    report();
  });
  for (const type of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    addEventListener(type, noteActivity, { passive: true, capture: true });
  }
  setInterval(report, LOOK_EVERY_MS);
}
