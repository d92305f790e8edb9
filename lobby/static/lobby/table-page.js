// The page behind a table's link: its host waits here, and their guest sits down.

import { currentGame } from "../games/current-game.js";
import { socket } from "../live/connection.js";
import { copyField } from "../web/clipboard.js";
import { byId } from "../web/dom.js";
import { complain } from "../web/toast.js";
import { asPlayer } from "./intent.js";
import { seat } from "./seat.js";

const { table, room } = byId("table").dataset;

function host() {
  socket.on("hello", ({ game }) => game === table && location.replace(`/games/${table}`));
  byId("copy").onclick = () => copyField(byId("link"), "link", "Send it to your opponent.");
  byId("link").onfocus = ({ target }) => target.select();
  byId("cancel").onclick = () => socket.request("table.leave", { table }).catch(complain);
  seat.onChange(() => {
    if (!seat.game && seat.table?.id !== table) location.replace(room);
  });
}

function guest() {
  function say(text, waiting) {
    byId("progress").textContent = text;
    byId("progress").classList.toggle("waiting", waiting);
    byId("sit").hidden = waiting;
    byId("stop").hidden = !waiting;
  }

  byId("sit").onclick = asPlayer("sit", () =>
    seat.sitting.start(table).catch(({ message }) => say(message, false)),
  ).bind(null, table);
  byId("stop").onclick = () => seat.sitting.stop();
  seat.onChange(() => {
    const { held } = seat.sitting;
    if (held?.id === table) say(`${held.message} The game starts when you both are.`, true);
    else if (byId("sit").hidden) say("", false);
  });
}

(byId("copy") ? host : guest)();
currentGame.opensWhileHidden = true;
socket.start();
