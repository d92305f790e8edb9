// The buttons of the game page that end or leave a game, and the warning on closing it.

import { byId } from "./dom.js";
import { socket } from "./page.js";
import { complain } from "./toast.js";

function confirmed(question, answer) {
  const dialog = byId("confirm");
  byId("confirm-question").textContent = question;
  byId("confirm-yes").textContent = answer;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** Wires the buttons up, and returns a function that shows the right ones. */
export function gameControls(session) {
  const { id } = session.game;
  const underWay = () => session.moves.length >= 2;

  byId("draw").onclick = byId("accept").onclick = () => session.ask("game.draw");
  byId("decline").onclick = () => session.ask("game.decline");
  byId("resign").onclick = async () => {
    if (!underWay() || (await confirmed("Resign this game?", "Resign"))) session.ask("game.resign");
  };
  byId("exit").onclick = async () => {
    if (underWay() && !(await confirmed("Leaving the table loses the game.", "Exit and lose")))
      return;
    socket
      .request("table.leave", { table: id })
      .then(() => location.assign(byId("again").href), complain);
  };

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
    if (!session.playing) byId("confirm").close();
  };
}
