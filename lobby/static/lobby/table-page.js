// Runs the page at a table's link, where the host waits and the opponent sits down.

import "../games/small-board.js";
import { currentGame } from "../games/current-game.js";
import { socket } from "../live/connection.js";
import { copyField } from "../web/clipboard.js";
import { byId } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { gettext } from "../web/words.js";
import { asPlayer } from "./intent.js";
import { seat } from "./seat.js";
import { watchTable } from "./table-status.js";

const { table, room } = byId("table").dataset;

function setUpForHost() {
  socket.on("hello", ({ game }) => game === table && location.replace(`/games/${table}`));
  byId("copy").onclick = () =>
    copyField(byId("link"), gettext("The link has been copied. Send it to your opponent."));
  byId("link").onfocus = ({ target }) => target.select();
  byId("cancel").onclick = () => socket.request("table.leave", { table }).catch(toastRefusal);
  seat.onChange(() => {
    if (!seat.game && seat.table?.id !== table) location.replace(room);
  });
}

function setUpForOpponent() {
  function showProgress(text, waiting) {
    byId("progress").textContent = text;
    byId("progress").classList.toggle("waiting", waiting);
    byId("sit").hidden = waiting;
    byId("stop").hidden = !waiting;
  }

  function showStatus({ table: id, waiting, game }) {
    if (id !== table || waiting || seat.game === table) return;
    if (seat.seatRequest.retrying?.id === table) seat.seatRequest.stop();
    byId("table").hidden = true;
    byId(game ? "taken" : "closed").hidden = false;
  }

  byId("sit").onclick = asPlayer("sit", () =>
    seat.sit({ id: table }, ({ message }) => showProgress(message, false)),
  ).bind(null, table);
  byId("stop").onclick = () => seat.seatRequest.stop();
  seat.onChange(() => {
    const { retrying } = seat.seatRequest;
    if (retrying?.id === table)
      showProgress(
        [retrying.message, gettext("The game starts when you are both here.")].join(" "),
        true,
      );
    else if (byId("sit").hidden) showProgress("", false);
  });
  socket.on("hello", () => watchTable(table));
  socket.on("table.status", showStatus);
}

(byId("copy") ? setUpForHost : setUpForOpponent)();
currentGame.opensWhileHidden = true;
socket.start();
