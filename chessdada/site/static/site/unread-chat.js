// Counts the lines of a game's chat that were said while it was off the screen, as it is on a phone.

import { play } from "../games/sounds.js";
import { socket } from "../live/connection.js";
import { myName } from "../players/signed-in.js";
import { byId } from "../web/dom.js";
import { gettext, ngettext } from "../web/words.js";

/**
 * Shows the count on `button`, which scrolls to the chat. A line by `opponent` also sounds. With
 * `countsEarlier`, their lines that were waiting for an answer when the page opened count too.
 */
export function countUnreadChat(button, game, opponent, countsEarlier) {
  const unread = new Set();
  let isInView = false;

  function draw() {
    if (isInView) unread.clear();
    button.hidden = unread.size === 0;
    button.textContent = gettext("Chat · %(count)s", { count: unread.size });
    button.setAttribute(
      "aria-label",
      ngettext("Chat · %(count)s unread", "Chat · %(count)s unread", unread.size),
    );
  }

  const noteView = (entries) => {
    isInView = entries.at(-1).intersectionRatio > 0.9;
    draw();
  };
  new IntersectionObserver(noteView, { threshold: 0.9 }).observe(byId("chat-log"));
  socket.on("chat.said", (said) => {
    if (said.game === game && said.player.name !== myName) {
      unread.add(said.line);
      if (!isInView && said.player.name === opponent) play("chat");
    }
    draw();
  });
  socket.on("chat.state", ({ chat }) => {
    for (const { line, player } of countsEarlier ? chat : []) {
      if (player.name === myName) unread.clear();
      else if (player.name === opponent) unread.add(line);
    }
    countsEarlier = false;
    draw();
  });
  socket.on("chat.deleted", ({ line }) => unread.delete(line) && draw());
  button.onclick = () => {
    byId("chat").scrollIntoView({ block: "end" });
    byId("chat-log").focus({ preventScroll: true });
  };
}
