// Runs the game page's buttons for drawing, takebacks, resigning, leaving and a rematch, and warns
// a player who closes the page during play.

import { moverOf } from "../games/turns.js";
import { socket } from "../live/connection.js";
import { leaveIntent } from "../lobby/intent.js";
import { seat } from "../lobby/seat.js";
import { markedName } from "../players/name.js";
import { announceBeside, keepFocus } from "../web/announcer.js";
import { ask } from "../web/dialog.js";
import { byId, setText } from "../web/dom.js";
import { warnBeforeLeaving } from "../web/leaving.js";
import { holdSuddenControls } from "../web/sudden-controls.js";
import { toastRefusal } from "../web/toast.js";
import { gettext, pgettext } from "../web/words.js";

const confirmLoss = (question, answer) => ask(question, null, { yes: [answer, "danger"] });

/**
 * Wires up the rematch buttons. `button` offers a rematch, withdraws the offer or accepts the
 * opponent's, and `decline` turns the opponent's down.
 */
function setUpRematchButtons(button, decline, game) {
  const offering = () => seat.table?.rematch_of === game;
  let invited;
  button.onclick = () => {
    if (offering()) seat.cancel();
    else if (invited) seat.sit(invited);
    else seat.choose("table.rematch", { game }).catch(toastRefusal);
  };
  decline.onclick = () => seat.decline(invited.id);
  seat.onChange(() => {
    const before = invited;
    invited = seat.invitations.find((table) => table.rematch_of === game);
    decline.hidden = !invited;
    if (invited && !before) {
      announceBeside(
        button,
        gettext("%(name)s offers a rematch.", { name: markedName(invited.host) }),
      );
    }
    if (before && !invited) keepFocus();
    button.textContent = offering()
      ? gettext("Cancel offer")
      : invited
        ? gettext("Accept rematch")
        : gettext("Rematch");
    const closed = !offering() && !invited && seat.closedRematch?.game === game;
    if (offering() || invited) seat.closedRematch = null;
    byId("rematch-closed").hidden = !closed;
    if (closed) setText(byId("rematch-closed"), seat.closedRematch.text);
    button.classList.toggle("waiting", offering());
    button.classList.toggle("primary", !offering());
  });
}

/** Has the link to the game's room join its queue for the same time control. */
function setUpNewGameLink(link, { initial, increment }) {
  link.onclick = ({ ctrlKey, metaKey, shiftKey }) => {
    const opensHere = !(ctrlKey || metaKey || shiftKey);
    if (opensHere) leaveIntent(link.pathname, "pair", { initial, increment });
  };
}

/** Shows a spectator the link to the rematch, once it has started. */
function setUpRematchLink(link, game) {
  socket.on("game.rematched", (message) => {
    if (message.game !== game) return;
    link.href = `/games/${message.rematch}`;
    link.hidden = false;
    announceBeside(link, gettext("The rematch has started."));
  });
}

/** Wires up a friendly game's takebacks and gifts of time, and returns a function to update them. */
function favorControls(session) {
  byId("takeback").onclick = byId("allow").onclick = () => session.ask("game.takeback");
  byId("refuse").onclick = () => session.ask("game.takeback_decline");
  byId("give-time").onclick = () => session.ask("game.give_time");
  return () => {
    const { game, color, playing } = session;
    const lastOwnPly = game.moves.length - (moverOf(game, game.moves.length) === color ? 0 : 1);
    byId("takeback").disabled = lastOwnPly <= 2 || game.takeback !== null;
    byId("give-time").disabled = game.moves.length < 2;
    byId("takeback-offer").hidden = !playing || [null, color].includes(game.takeback);
  };
}

/** Wires up the buttons, and returns a function that updates them to match the game. */
export function gameControls(session) {
  const { id } = session.game;
  const underWay = () => session.moves.length - session.unconfirmed >= 2;

  holdSuddenControls(byId("status"));
  byId("draw").onclick = byId("accept").onclick = () => session.ask("game.draw");
  if (!session.color) {
    setUpRematchLink(byId("watch-rematch"), id);
  } else if (!session.game.days && !("tournament" in byId("again").dataset)) {
    setUpRematchButtons(byId("rematch"), byId("no-rematch"), id);
    setUpNewGameLink(byId("again"), session.game);
  }
  byId("decline").onclick = () => session.ask("game.decline");
  // An abort cannot lose the game even if the opponent's move is already on its way. So it needs a
  // confirmation only in a tournament.
  const mayAbort = async () =>
    !session.game.event ||
    confirmLoss(
      gettext("If you abort a tournament game, you may lose it by forfeit."),
      gettext("Abort the game"),
    );
  byId("resign").onclick = async () => {
    if (underWay()) {
      if (await confirmLoss(gettext("Resign this game?"), pgettext("the game", "Resign")))
        session.ask("game.resign");
    } else if (await mayAbort()) session.ask("game.abort");
  };
  byId("confirm-move").onclick = () => session.confirm();
  byId("withdraw-move").onclick = () => session.withdraw();
  byId("exit")?.addEventListener("click", async () => {
    const leave = (...message) =>
      socket.request(...message).then(() => location.assign(byId("again").href), toastRefusal);
    if (!underWay()) {
      if (await mayAbort()) leave("game.abort", { game: id });
    } else if (
      await confirmLoss(
        gettext("If you leave the table, you lose the game."),
        gettext("Exit and lose"),
      )
    ) {
      leave("table.leave", { table: id });
    }
  });
  const drawFavors = byId("takeback") && favorControls(session);

  // During live play, links open in a new tab, because navigating this one would leave the table.
  addEventListener("click", ({ target }) => {
    const link = target.closest("a:not([href^='#'])");
    if (link && session.seated) link.target = "_blank";
  });
  const wasWarned = warnBeforeLeaving(() => session.seated || session.pending);
  addEventListener("pagehide", () => {
    // This message shortens the time to return, so it is only for a player who chose to leave.
    if (session.seated && wasWarned()) socket.send("game.leaving", { game: id });
    socket.close(); // A page that is kept in the browser's history would hold it open.
  });

  return () => {
    const { draw_offer: offer } = session.game;
    byId("actions").hidden = !session.playing;
    byId("offer").hidden = !session.playing || !offer || offer === session.color;
    byId("afterwards").hidden = byId("pgn").hidden = session.live;
    byId("confirm").hidden = !session.unconfirmed;
    drawFavors?.();
    byId("resign").disabled = session.unconfirmed;
    byId("draw").disabled = !underWay() || offer !== null || session.unconfirmed;
    setText(
      byId("resign"),
      underWay() ? pgettext("the game", "Resign") : pgettext("the game", "Abort"),
    );
    if (!session.playing) document.querySelector("dialog .danger")?.closest("dialog").close();
  };
}
