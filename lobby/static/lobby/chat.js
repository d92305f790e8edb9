// Runs a room's or a game's chat, in the markup of `lobby/chat.html`.

import { socket } from "../live/connection.js";
import { botMark } from "../players/name.js";
import { nameElement, shownName } from "../players/shown-names.js";
import { myName } from "../players/signed-in.js";
import { byId, el, keyedList } from "../web/dom.js";
import { gettext, LOCALE } from "../web/words.js";
import { setUpChatForms } from "./chat-forms.js";
import { blocked, onBlocksChange, report } from "./player-actions.js";

const MAX_LINES = 200;
const NEAR_THE_END_PX = 40;

function row({ line, player: { name, bot }, text, at }) {
  const time = new Date(at).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
  const act = () =>
    report(gettext("%(name)s said", { name: shownName(name) }), text, { line }, name);
  const speaker = [
    el("a", { href: `/players/${name}` }, nameElement(name)),
    " ",
    ...(bot ? [botMark(), " "] : []),
  ];
  return el(
    "li",
    {},
    el("p", { title: time }, speaker, el("bdi", {}, text)),
    myName &&
      name !== myName &&
      el(
        "button",
        {
          "aria-label": gettext("Report or block %(name)s", { name: shownName(name) }),
          click: act,
        },
        "⋯",
      ),
  );
}

/**
 * Keeps a log at its end, also when its size changes, unless the reader has scrolled back. Returns
 * a function to call after its lines have changed.
 */
function followEnd(log) {
  let isFollowing = true;
  let lastTop = 0;

  function noteScrolling() {
    const isNearTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
    // Only scrolling up stops the following. A log that shrinks also leaves its end out of view.
    isFollowing = isNearTheEnd || (isFollowing && log.scrollTop >= lastTop);
    lastTop = log.scrollTop;
  }

  function scrollToEnd({ always = false } = {}) {
    if (always || isFollowing) log.scrollTop = log.scrollHeight;
    noteScrolling();
  }

  log.addEventListener("scroll", noteScrolling);
  new ResizeObserver(() => scrollToEnd()).observe(log);
  return scrollToEnd;
}

/**
 * Wires up the chat for `where`, which is `{room}` or `{game}`. Returns a function that shows the
 * chat from a state or a diff message.
 */
export function chat(where) {
  const [form, phraseForm] = ["chat-form", "phrase-form"].map(byId);
  const scrollToEnd = followEnd(byId("chat-log"));
  const drawRows = keyedList(byId("chat-lines"), row);
  let lines = [];

  function draw() {
    const shown = lines.filter(({ player }) => !blocked.has(player.name));
    drawRows(shown);
    byId("no-chat").hidden = shown.length > 0;
    scrollToEnd({ always: shown.at(-1)?.player.name === myName });
  }

  socket.on("chat.said", (said) => {
    if (said.room !== where.room || said.game !== where.game) return;
    lines = [...lines.filter(({ line }) => line !== said.line), said].slice(-MAX_LINES);
    draw();
  });
  socket.on("chat.deleted", (deleted) => {
    lines = lines.filter(({ line }) => line !== deleted.line);
    draw();
  });
  socket.on("player.renamed", ({ was, player, erased }) => {
    const isTheirs = (line) => line.player.name === was;
    if (erased) lines = lines.filter((line) => !isTheirs(line));
    else lines = lines.map((line) => (isTheirs(line) ? { ...line, player } : line));
    draw();
  });
  onBlocksChange(draw);

  if (form) setUpChatForms([form, phraseForm], where);

  /** Shows the box to type in, the menu of ready-made phrases, or neither. */
  function showForm({ guest_chat: guestsMayChat, phrases }) {
    const mayChat = guestsMayChat || !byId("members-only");
    if (byId("members-only")) byId("members-only").hidden = mayChat;
    form.hidden = !mayChat || Boolean(phrases);
    phraseForm.hidden = !mayChat || !phrases;
    const menu = phraseForm.elements.text;
    if (phrases && menu.length === 0) {
      const choices = phrases.map((phrase) => new Option(phrase));
      menu.append(new Option(gettext("Choose what to say…"), ""), ...choices);
    }
  }

  return (message) => {
    byId("chat").hidden = !message.chat_open;
    if (form) showForm(message);
    lines = message.chat ?? lines;
    draw();
  };
}
