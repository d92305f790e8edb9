// The lobby and the room pages: live lists, and opening or sitting at a table.

import { byId } from "../site/dom.js";
import { seat, socket } from "../site/page.js";
import { complain, toast } from "../site/toast.js";
import { asPlayer } from "./intent.js";
import { patch, playerList, tableList } from "./lists.js";
import { sit, stopSitting } from "./sitting.js";

const { room, people } = byId("room").dataset;
const players = new Map();
const tables = new Map();
let me = null;

const openTable = asPlayer("open", async (offer) => {
  stopSitting();
  try {
    const { table } = await socket.request("table.open", { room, ...offer });
    if (offer.private) location.assign(`/tables/${table}`);
  } catch (refusal) {
    complain(refusal);
  }
});
const sitAt = asPlayer("sit", (table) =>
  sit(table, ({ message }) => toast(`${message} Still trying…`)).catch(complain),
);
const drawPlayers = playerList();
const drawTables = tableList({ sit: sitAt, cancel: () => seat.cancel() });

function join() {
  Promise.all([socket.request("room.join", { room }), socket.request("lobby.join")]).catch(
    ({ code }) => code === "unavailable" && setTimeout(join, 2000),
  );
}

function showPlayers(message) {
  if (message.type.endsWith(".state")) players.clear();
  patch(players, "name", message.players, message.gone);
  drawPlayers([...players.values()], message.online);
}

function showTables(message) {
  if (message.type === "room.state") tables.clear();
  patch(tables, "id", message.tables, message.closed);
  me = message.players.find(({ name }) => name === me?.name) ?? me;
  byId("loading").hidden = true;
  drawTables([...tables.values()], me);
}

function showRooms({ rooms }) {
  for (const { slug, online } of rooms) {
    const count = byId(`online-in-${slug}`);
    if (count) count.textContent = `${online} here`;
  }
}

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
  socket.on(`lobby.${kind}`, showRooms);
}

for (const button of document.querySelectorAll("[data-initial]")) {
  const { initial, increment } = button.dataset;
  button.onclick = () => openTable({ initial: Number(initial), increment: Number(increment) });
}
byId("custom").onsubmit = (event) => {
  event.preventDefault();
  openTable(customOffer(event.target.elements));
};

seat.eager = true;
socket.start();
