// The list of who is online, and its search.

import { byId } from "../web/dom.js";
import { patch, playerList } from "./lists.js";
import { onBlocksChange } from "./player-actions.js";

const TYPING_PAUSE = 250;

/** `room` is "" for the whole site. Returns a function that takes a state or a diff. */
export function whoIsHere(room, invite) {
  const search = byId("search");
  const drawList = playerList(invite);
  const listed = new Map();
  let online = 0;
  let fetched = []; // A list holds 200, and the server finds the rest.
  let timer;

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const known = new Map(wanted ? fetched.map((player) => [player.name, player]) : []);
    patch(known, "name", listed.values());
    const found = [...known.values()].filter(({ name }) => name.toLowerCase().includes(wanted));
    drawList(found, wanted ? 0 : online - listed.size, wanted !== "");
    byId("online").textContent = online;
  }

  async function fetchMore() {
    const q = search.value.trim();
    const url = `/api/v1/online?${new URLSearchParams({ room, q })}`;
    const response = await fetch(url).catch(() => null);
    const items = response?.ok && (await response.json()).items;
    if (items && q === search.value.trim()) fetched = items;
    draw();
  }

  search.oninput = () => {
    clearTimeout(timer);
    if (online > listed.size) timer = setTimeout(fetchMore, TYPING_PAUSE);
    else fetched = [];
    draw();
  };
  onBlocksChange(draw);

  return (message) => {
    if (message.type.endsWith(".state")) listed.clear();
    patch(listed, "name", message.players, message.gone);
    online = message.online;
    draw();
  };
}
