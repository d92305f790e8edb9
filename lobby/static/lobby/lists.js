// Draws the lists of players and tables.

import { playerName } from "../players/name.js";
import { byId, el, keyedList } from "../site/dom.js";
import { admits, ratingRange, timeControl } from "./terms.js";

/** Applies a diff to a map: `changed` items go in under `key`, and `gone` keys come out. */
export function patch(map, key, changed, gone = []) {
  for (const name of gone) map.delete(name);
  for (const item of changed) map.set(item[key], item);
}

export function playerList() {
  const draw = keyedList(byId("players"), (player) =>
    el(
      "li",
      {},
      playerName(player),
      player.playing && el("a", { class: "tag", href: `/games/${player.playing}` }, "playing"),
    ),
  );
  return (players, online) => {
    draw([...players].sort((a, b) => b.rating - a.rating || a.name.localeCompare(b.name)));
    byId("online").textContent = online;
    byId("no-players").hidden = online > 0;
    byId("more-players").hidden = online <= players.length;
    byId("more-players").textContent = `and ${online - players.length} more`;
  };
}

export function tableList({ sit, cancel }) {
  function action({ table, mine, open }) {
    if (table.opponent) return el("a", { class: "button", href: `/games/${table.id}` }, "Watch");
    if (mine) return el("button", { click: cancel }, "Cancel");
    if (!open) return el("span", { class: "muted" }, "Not your rating");
    return el("button", { class: "primary", click: () => sit(table.id) }, "Sit");
  }

  const draw = keyedList(byId("tables"), (row) => {
    const { table } = row;
    const color = table.color !== "random" && `host plays ${table.color}`;
    const terms = [table.speed, ...(table.opponent ? [] : [color, ratingRange(table)])];
    return el(
      "li",
      { class: table.opponent ? "playing" : "open" },
      el("strong", { class: "control" }, timeControl(table)),
      el(
        "div",
        { class: "seated" },
        playerName(table.host),
        table.opponent && playerName(table.opponent),
        el("small", {}, terms.filter(Boolean).join(" · ")),
      ),
      action(row),
    );
  });

  return (tables, me) => {
    const rows = tables.map((table) => ({
      table,
      mine: table.host.name === me?.name,
      open: !me || admits(table, me.rating),
    }));
    draw(rows.sort((a, b) => Boolean(a.table.opponent) - Boolean(b.table.opponent)));
    byId("no-tables").hidden = tables.some((table) => !table.opponent);
  };
}
