// Runs a room's or a game's chat, in the markup of `lobby/chat.html`.

import { socket } from "../live/connection.js";
import { botMark } from "../players/name.js";
import { myName } from "../players/signed-in.js";
import { byId, el, keyedList } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { blocked, onBlocksChange, report } from "./player-actions.js";

const MAX_LINES = 200;

function row({ line, player: { name, bot }, text, at }) {
  const time = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const act = () => report(`${name} said`, text, { line }, name);
  const speaker = [
    el("a", { href: `/players/${name}` }, name),
    " ",
    ...(bot ? [botMark(), " "] : []),
  ];
  return el(
    "li",
    {},
    el("p", { title: time }, speaker, el("bdi", {}, text)),
    myName &&
      name !== myName &&
      el("button", { "aria-label": `Report or block ${name}`, click: act }, "⋯"),
  );
}

/**
 * Wires up the chat for `where`, which is `{room}` or `{game}`. Returns a function that shows the
 * chat from a state or a diff message.
 */
export function chat(where) {
  const [log, form] = [byId("chat-log"), byId("chat-form")];
  const drawRows = keyedList(byId("chat-lines"), row);
  let lines = [];

  function draw() {
    const atTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const shown = lines.filter(({ player }) => !blocked.has(player.name));
    drawRows(shown);
    byId("no-chat").hidden = shown.length > 0;
    if (atTheEnd || shown.at(-1)?.player.name === myName) log.scrollTop = log.scrollHeight;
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

  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const input = form.elements.text;
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    socket.request("chat.say", { ...where, text }).catch((refusal) => {
      input.value ||= text;
      toastRefusal(refusal);
    });
  });

  return (message) => {
    byId("chat").hidden = !message.chat_open;
    if (byId("members-only")) {
      form.hidden = !message.guest_chat;
      byId("members-only").hidden = message.guest_chat;
    }
    lines = message.chat ?? lines;
    draw();
  };
}
