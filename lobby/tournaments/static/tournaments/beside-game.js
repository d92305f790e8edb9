// Shows a player's place and next step in the tournament on the page of a game that has ended.
// During the game the page does not follow the tournament, so that a large one cannot slow it.

import { socket } from "../live/connection.js";
import { byId } from "../web/dom.js";
import { follow } from "./live-part.js";

const { game } = byId("do").dataset;
let isFollowing = false;

function followOnce() {
  if (!isFollowing) follow();
  isFollowing = true;
}

socket.on("game.ended", (message) => message.game === game && followOnce());
socket.on(
  "game.state",
  ({ game: { id, status } }) => id === game && status !== "live" && followOnce(),
);
