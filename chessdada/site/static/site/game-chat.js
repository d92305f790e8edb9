// Who else is at the game page: its chat, its spectators, and reporting the game.

import { socket } from "../live/connection.js";
import { chat } from "../lobby/chat.js";
import { report } from "../lobby/player-actions.js";
import { byId } from "../web/dom.js";

export function company(game) {
  const showChat = chat({ game });

  function showSpectators(count) {
    byId("spectators").textContent = count > 0 ? ` · ${count} watching` : "";
  }

  function catchUp() {
    socket.request("chat.history", { game }).then(
      ({ spectators }) => showSpectators(spectators),
      () => {}, // The next `game.state` asks again.
    );
  }

  socket.on("chat.state", showChat);
  socket.on("game.state", catchUp);
  socket.on("seat.freed", catchUp); // A player may now read what the spectators said.
  socket.on("chat.switched", catchUp);
  socket.on("game.spectators", (message) => message.game === game && showSpectators(message.count));
  socket.on("game.ended", () => showSpectators(0));
  byId("report")?.addEventListener("click", () => report("Report this game", null, { game }));
}
