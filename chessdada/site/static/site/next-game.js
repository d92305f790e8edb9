// Offers a player their next daily game once it is not their move in this one.

import { myMoveCount } from "../daily/count.js";
import { moverOf } from "../games/turns.js";
import { socket } from "../live/connection.js";
import { byId, setText } from "../web/dom.js";
import { gettext, ngettext } from "../web/words.js";

/** Returns a function that updates the link. Only a player's page of a daily game has one. */
export function nextGameLink(session) {
  const link = byId("next-game");

  function draw() {
    if (!link) return;
    const { game, color, live } = session;
    const waiting = myMoveCount();
    byId("onwards").hidden = live && moverOf(game, game.moves.length + 1) === color;
    setText(
      link,
      waiting
        ? ngettext("Next game · %(count)s waiting", "Next game · %(count)s waiting", waiting)
        : gettext("Your daily games"),
    );
    link.classList.toggle("primary", live && waiting > 0);
  }

  socket.on("daily.changed", draw);
  return draw;
}
