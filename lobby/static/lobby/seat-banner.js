// The banner that says where a player sits, and who invites them.

import { playerName } from "../players/name.js";
import { el, keyedList } from "../web/dom.js";
import { timeControl } from "./terms.js";

export function isAt(...paths) {
  return paths.includes(location.pathname);
}

// Most pages have no other use for this module, so it is loaded on demand.
const block = async (name) => (await import("./player-actions.js")).setBlocked(name, true);

const ROWS = {
  game: (id) => [
    el("span", {}, "Your game is in progress. Stay away from its page, and you lose it."),
    el("a", { class: "button primary", href: `/games/${id}` }, "Return to your game"),
  ],
  held: ({ message }, seat) => [
    el("span", { class: "waiting" }, `${message} Still trying.`),
    el("button", { click: () => seat.sitting.stop() }, "Stop"),
  ],
  invitation: (table, seat) => {
    const game = `${timeControl(table)}, ${table.rated ? "rated" : "unrated"}`;
    const color = { white: ", as Black", black: ", as White" }[table.color] ?? "";
    const { name } = table.host;
    return [
      el("span", {}, playerName(table.host), ` invites you to play ${game}${color}.`),
      el("button", { class: "primary", click: () => seat.sit(table.id) }, "Accept"),
      el("button", { click: () => seat.decline(table.id) }, "Decline"),
      el("button", { "aria-label": `Block ${name}`, click: () => block(name) }, "Block"),
    ];
  },
  waiting: (terms, seat) => {
    const { id, invited } = terms;
    const what = id ? `Waiting for ${invited ?? "an opponent"}` : "Finding an opponent";
    return [
      el("span", { class: "waiting" }, `${what} at ${timeControl(terms)}`),
      id && !invited && el("a", { class: "button", href: `/tables/${id}` }, "Invite a friend"),
      !isAt("/computer", "/puzzles", "/analysis") &&
        el("a", { class: "button", href: "/computer" }, "Practise"),
      el("button", { click: () => seat.cancel() }, "Cancel"),
    ];
  },
};

function rowsOf({ game, table, queued, invitations, sitting: { held } }) {
  if (game) return isAt(`/games/${game}`) ? [] : [["game", game]];
  // A table's own page shows it, and a game's page shows its rematch.
  const unshown = (each) => each && !isAt(`/tables/${each.id}`, `/games/${each.rematch_of}`);
  const invitation = invitations.find((each) => unshown(each) && each.id !== held?.id);
  const waiting = table ?? queued;
  return [
    unshown(held) && ["held", held],
    invitation ? ["invitation", invitation] : unshown(waiting) && ["waiting", waiting],
  ].filter(Boolean);
}

export function seatBanner(banner, seat) {
  const draw = keyedList(banner, ([kind, about]) =>
    el("div", { class: "row centered" }, ROWS[kind](about, seat)),
  );
  seat.onChange(() => {
    const rows = rowsOf(seat);
    banner.hidden = rows.length === 0;
    draw(rows);
  });
}
