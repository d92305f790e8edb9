// Fetches the lobby's card of tournaments again when one is set up, starts or finishes.

import { socket } from "../live/connection.js";
import { refresher } from "../web/refresher.js";

// Everyone in the lobby hears at once, so each waits a moment of their own.
const SPREAD_MS = 3000;

const refresh = refresher("tournaments", "/tournaments/current");

socket.on("tournaments.changed", () => setTimeout(refresh, Math.random() * SPREAD_MS));
