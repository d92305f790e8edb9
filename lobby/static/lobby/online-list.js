// Runs the list of players who are online, and its search field.

import { learnNames } from "../players/shown-names.js";
import { myName } from "../players/signed-in.js";
import { byId } from "../web/dom.js";
import { patch, playerList } from "./lists.js";
import { onBlocksChange } from "./player-actions.js";

const SEARCH_DELAY_MS = 250;

/** Returns text in small letters and without accents. */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Notes the names of listed players. A list is shared, so it may lack the viewer's own full name. */
function learnNamesOf(players) {
  const named = players.filter(({ name, full_name }) => full_name || name !== myName);
  learnNames(named.map(({ name, shown_name }) => [name, shown_name]));
}

/**
 * Wires up the list for a room, or for the whole site if `room` is "". Returns a function that
 * applies a state or a diff message.
 */
export function onlineList(room, invite) {
  const search = byId("search");
  const drawList = playerList(invite);
  const listed = new Map();
  let online = 0;
  let fetched = []; // The live list holds 200 players, so a search asks the server for the rest.
  let timer;

  function draw() {
    const wanted = plain(search.value.trim());
    const known = new Map(wanted ? fetched.map((player) => [player.name, player]) : []);
    patch(known, "name", listed.values());
    const fits = ({ name, full_name }) => plain(`${name} ${full_name ?? ""}`).includes(wanted);
    const found = [...known.values()].filter(fits);
    drawList(found, wanted ? 0 : online - listed.size, wanted !== "");
    byId("online").textContent = online;
  }

  async function fetchMore() {
    const q = search.value.trim();
    const url = `/api/v1/online?${new URLSearchParams({ room, q })}`;
    const response = await fetch(url).catch(() => null);
    const items = response?.ok && (await response.json()).items;
    if (items) learnNamesOf(items);
    if (items && q === search.value.trim()) fetched = items;
    draw();
  }

  search.oninput = () => {
    clearTimeout(timer);
    if (online > listed.size) timer = setTimeout(fetchMore, SEARCH_DELAY_MS);
    else fetched = [];
    draw();
  };
  onBlocksChange(draw);

  return (message) => {
    if (message.type.endsWith(".state")) listed.clear();
    learnNamesOf(message.players);
    patch(listed, "name", message.players, message.gone);
    online = message.online;
    draw();
  };
}
