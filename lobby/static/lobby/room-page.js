// Runs the lobby and the room pages: the live lists, the chat, and the ways to start a game.

import "../games/small-board.js";
import { currentGame } from "../games/current-game.js";
import { socket } from "../live/connection.js";
import { myName } from "../players/signed-in.js";
import { byId, setText } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { gettext, ngettext, orList } from "../web/words.js";
import { chat } from "./chat.js";
import { asPlayer } from "./intent.js";
import { patch, tableList } from "./lists.js";
import { onlineList } from "./online-list.js";
import { invite, onBlocksChange } from "./player-actions.js";
import { followResults } from "./recent-results.js";
import { seat } from "./seat.js";
import { setUpTableForm, showOffer, termsOf } from "./table-form.js";
import { timeControl } from "./terms.js";

const { room, people } = byId("room").dataset;
const tables = new Map();
const presets = [...document.querySelectorAll(".presets button")];
const speeds = [...document.querySelectorAll("[data-speed]")];
let queues = [];
let speed = "";
let me = null;

const openTable = asPlayer("open", async (offer) => {
  try {
    const opened = await seat.choose("table.open", { room, ...offer });
    if (opened && offer.private) location.assign(`/tables/${opened.table}`);
  } catch (refusal) {
    showOffer(offer); // A visitor has become a guest meanwhile, which loaded the page again.
    toastRefusal(refusal);
  }
});
const sitAt = asPlayer("sit", (table) => seat.sit(table));
const pair = asPlayer("pair", (terms) =>
  seat.choose("table.pair", { room, ...terms }).catch(toastRefusal),
);
const showPlayers = onlineList(
  people === "room" ? room : "",
  asPlayer("invite", (player) => invite(player, room, byId("custom").elements.fen.value)),
);
const showChat = chat({ room });
const drawList = tableList({ sit: sitAt, pair, cancel: () => seat.cancel() });

/** Subscribes to the room and the lobby, or leaves for the lobby if the room is gone or hidden. */
function join() {
  Promise.all([socket.request("room.join", { room }), socket.request("lobby.join")]).catch(
    ({ code }) => {
      if (code === "unavailable") setTimeout(join, 2000);
      if (code === "not_found") location.assign("/");
    },
  );
}

function drawTables() {
  if (!byId("loading").hidden) return;
  const queued = seat.queued?.room === room ? seat.queued : null;
  drawList([...tables.values()], queues, me && { ...me, playing: seat.game, queued }, speed);
  for (const button of presets) {
    const same = (terms) => terms !== null && timeControl(terms) === timeControl(termsOf(button));
    button.setAttribute("aria-pressed", same(queued));
    button.classList.toggle("wanted", queues.some(same) && !same(queued));
  }
  const wanted = presets.filter((button) => button.classList.contains("wanted"));
  const times = wanted.map((button) => timeControl(termsOf(button)));
  const notice = gettext("Someone is waiting to play %(times)s.", { times: orList(times) });
  if (presets.length) setText(byId("wanted"), times.length ? notice : "");
}

function showTables(message) {
  if (message.type === "room.state") tables.clear();
  patch(tables, "id", message.tables, message.closed);
  queues = message.queues;
  me = message.players.find(({ name }) => name === myName) ?? me;
  byId("loading").hidden = true;
  drawTables();
}

function followChat(message) {
  // When chat is switched on, join again for its history, which only a state message carries.
  if (message.type === "room.diff" && message.chat_open && byId("chat").hidden) join();
  showChat(message);
}

function showRooms({ rooms }) {
  for (const { slug, online } of rooms) {
    const count = byId(`online-in-${slug}`);
    if (count) count.textContent = ngettext("%(count)s here", "%(count)s here", online);
  }
}

socket.on("hello", ({ player }) => {
  me = player;
  join();
});
for (const kind of ["state", "diff"]) {
  socket.on(`${people}.${kind}`, showPlayers);
  socket.on(`room.${kind}`, showTables);
  socket.on(`room.${kind}`, followChat);
  socket.on(`lobby.${kind}`, showRooms);
}
socket.on("seat.freed", join); // A player is sent no room chat during their game.
socket.on("player.blocks", join); // Nor are they sent the lines of someone whom they had blocked.
seat.onChange(drawTables);
onBlocksChange(drawTables);

for (const button of presets) {
  button.onclick = () =>
    button.getAttribute("aria-pressed") === "true" ? seat.cancel() : pair(termsOf(button));
}
for (const button of speeds) {
  button.onclick = () => {
    speed = button.dataset.speed;
    for (const each of speeds) each.setAttribute("aria-pressed", each === button);
    drawTables();
  };
}
setUpTableForm(openTable);
followResults();

currentGame.opensWhileHidden = true;
socket.start();
