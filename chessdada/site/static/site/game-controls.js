// The buttons of the game page that end or leave a game, and the warning on closing it.

import { socket } from "../live/connection.js";
import { seat } from "../lobby/seat.js";
import { markedName } from "../players/name.js";
import { announceBeside, keepFocus } from "../web/announcer.js";
import { ask } from "../web/dialog.js";
import { byId } from "../web/dom.js";
import { complain } from "../web/toast.js";

const confirmed = (question, answer) => ask(question, null, { yes: [answer, "danger"] });

/** One button offers a rematch, takes the offer back, or accepts the opponent's. */
function rematchButtons(button, decline, game) {
  const offering = () => seat.table?.rematch_of === game;
  let invited;
  button.onclick = () => {
    if (offering()) seat.cancel();
    else if (invited) seat.sit(invited.id);
    else seat.choose("table.rematch", { game }).catch(complain);
  };
  decline.onclick = () => seat.decline(invited.id);
  seat.onChange(() => {
    const before = invited;
    invited = seat.invitations.find((table) => table.rematch_of === game);
    decline.hidden = !invited;
    if (invited && !before) announceBeside(button, `${markedName(invited.host)} offers a rematch.`);
    if (before && !invited) keepFocus();
    button.textContent = offering() ? "Cancel offer" : invited ? "Accept rematch" : "Rematch";
    button.classList.toggle("waiting", offering());
    button.classList.toggle("primary", !offering());
  });
}

/** Wires the buttons up, and returns a function that shows the right ones. */
export function gameControls(session) {
  const { id } = session.game;
  const underWay = () => session.moves.length >= 2;

  byId("draw").onclick = byId("accept").onclick = () => session.ask("game.draw");
  if (session.color) rematchButtons(byId("rematch"), byId("no-rematch"), id);
  byId("decline").onclick = () => session.ask("game.decline");
  // What is not confirmed must not be able to lose, even if the opponent's move is on its way.
  byId("resign").onclick = async () => {
    if (!underWay()) session.ask("game.abort");
    else if (await confirmed("Resign this game?", "Resign")) session.ask("game.resign");
  };
  byId("exit").onclick = async () => {
    const leave = (...message) =>
      socket.request(...message).then(() => location.assign(byId("again").href), complain);
    if (!underWay()) leave("game.abort", { game: id });
    else if (await confirmed("Leaving the table loses the game.", "Exit and lose")) {
      leave("table.leave", { table: id });
    }
  };

  // Following a link in this tab would leave the table.
  addEventListener("click", ({ target }) => {
    const link = target.closest("a:not([href^='#'])");
    if (link && session.playing) link.target = "_blank";
  });
  addEventListener("beforeunload", (event) => session.playing && event.preventDefault());
  addEventListener("pagehide", () => {
    if (session.playing) socket.send("game.leaving", { game: id });
    socket.close(); // A page that is kept in the browser's history would hold it open.
  });

  return () => {
    const { draw_offer: offer } = session.game;
    byId("actions").hidden = !session.playing;
    byId("offer").hidden = !session.playing || !offer || offer === session.color;
    byId("afterwards").hidden = session.live;
    byId("draw").disabled = !underWay() || offer !== null;
    byId("resign").textContent = underWay() ? "Resign" : "Abort";
    if (!session.playing) document.querySelector("dialog:has(.danger)")?.close();
  };
}
