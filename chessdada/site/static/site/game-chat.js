// Runs the game page's chat, its count of spectators and its Report button.

import { socket } from "../live/connection.js";
import { chat } from "../lobby/chat.js";
import { report } from "../lobby/player-actions.js";
import { byId } from "../web/dom.js";
import { gettext, ngettext } from "../web/words.js";
import { countUnreadChat } from "./unread-chat.js";

/** Connects the chat, the spectator count and the Report button to the game with this id. */
export function setUpGameChat(game, opponent, isDaily) {
  const showChat = chat({ game });
  countUnreadChat(byId("unread"), game, opponent, isDaily);

  function showSpectators(count) {
    const watching = ngettext("%(count)s watching", "%(count)s watching", count);
    byId("spectators").textContent = count > 0 ? ` · ${watching}` : "";
  }

  function requestHistory() {
    socket.request("chat.history", { game }).then(
      ({ spectators }) => showSpectators(spectators),
      () => {}, // The next `game.state` asks again.
    );
  }

  socket.on("chat.state", showChat);
  socket.on("game.state", requestHistory);
  socket.on("seat.freed", requestHistory); // A player may now read what the spectators said.
  if (isDaily) socket.on("game.ended", requestHistory);
  socket.on("chat.switched", requestHistory);
  socket.on("player.blocks", requestHistory);
  socket.on("game.spectators", (message) => message.game === game && showSpectators(message.count));
  socket.on("game.ended", () => showSpectators(0));
  byId("report")?.addEventListener("click", () =>
    report(gettext("Report this game"), null, { game }),
  );
}
