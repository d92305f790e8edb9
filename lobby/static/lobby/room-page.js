// Runs the lobby and the room pages: the live lists, the chat, and the ways to start a game.

import { currentGame } from "../games/current-game.js";
import { socket } from "../live/connection.js";
import { byId } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { chat } from "./chat.js";
import { asPlayer } from "./intent.js";
import { patch, tableList } from "./lists.js";
import { onlineList } from "./online-list.js";
import { invite, onBlocksChange } from "./player-actions.js";
import { seat } from "./seat.js";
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
    const { table } = await seat.choose("table.open", { room, ...offer });
    if (offer.private) location.assign(`/tables/${table}`);
  } catch (refusal) {
    toastRefusal(refusal);
  }
});
const sitAt = asPlayer("sit", (table) => seat.sit(table));
const pair = asPlayer("pair", (terms) =>
  seat.choose("table.pair", { room, ...terms }).catch(toastRefusal),
);
const showPlayers = onlineList(
  people === "room" ? room : "",
  asPlayer("invite", (player) => invite(player, room)),
);
const showChat = chat({ room });
const drawList = tableList({ sit: sitAt, pair, cancel: () => seat.cancel() });

/** Subscribes to the room and the lobby. It retries while the server is unavailable. */
function join() {
  Promise.all([socket.request("room.join", { room }), socket.request("lobby.join")]).catch(
    ({ code }) => code === "unavailable" && setTimeout(join, 2000),
  );
}

function termsOf({ dataset }) {
  return { initial: Number(dataset.initial), increment: Number(dataset.increment) };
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
}

function showTables(message) {
  if (message.type === "room.state") tables.clear();
  patch(tables, "id", message.tables, message.closed);
  queues = message.queues;
  me = message.players.find(({ name }) => name === me?.name) ?? me;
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
    if (count) count.textContent = `${online} here`;
  }
}

/** Reads a table's terms from the fields of the custom game form. */
function customOffer(form) {
  const number = (name) => (form[name].value === "" ? null : Number(form[name].value));
  return {
    initial: Math.round(number("minutes") * 60 + number("seconds")),
    increment: number("increment") ?? 0,
    color: form.color.value,
    min_rating: number("min_rating"),
    max_rating: number("max_rating"),
    private: form.private.checked,
  };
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
byId("preset").onchange = ({ target }) => {
  const { initial, increment } = termsOf(target.selectedOptions[0]);
  const fields = target.form.elements;
  fields.minutes.value = initial / 60;
  fields.seconds.value = 0;
  fields.increment.value = increment;
};
byId("custom").onsubmit = (event) => {
  event.preventDefault();
  openTable(customOffer(event.target.elements));
};

currentGame.opensWhileHidden = true;
socket.start();
