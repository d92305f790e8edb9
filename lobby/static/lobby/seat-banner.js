// Shows the banner with a player's seat, their game in progress, or an invitation to them.

import { deviceState, onDeviceChange, turnOn } from "../notifications/device.js";
import { playerName } from "../players/name.js";
import { nameElement, shownName } from "../players/shown-names.js";
import { el, keyedList } from "../web/dom.js";
import { holdSuddenControls } from "../web/sudden-controls.js";
import { toastRefusal } from "../web/toast.js";
import { absenceWarning, followAbsence } from "./absence-warning.js";
import { timeControl } from "./terms.js";

/** Says whether the current page has one of these paths. */
export function isAt(...paths) {
  return paths.includes(location.pathname);
}

const isPractising = () => isAt("/computer", "/puzzles", "/analysis", "/editor");

// Most pages have no other use for this module, so it is loaded on demand.
const block = async (name) => (await import("./player-actions.js")).askToBlock(name);

/** Returns a sentence about the search for an opponent, or nothing if there is no news. */
function progressText({ progress, device }) {
  const told = progress.members_told;
  if (progress.is_asked) return "An opponent is ready. Tap or press a key to start.";
  if (progress.opponent_is_asked) return "An opponent is away, and has two minutes to come back.";
  if (isPractising()) return; // The banner must not cover that page's controls.
  if (told)
    return `We have told ${told === 1 ? "1 member" : `${told} members`} that you are waiting.`;
  if (device === "on") return "You can leave this page. This device will tell you of an opponent.";
}

/** Maps each kind of row to the function that builds its contents. */
const ROWS = {
  game: (id) => [
    absenceWarning,
    el("a", { class: "button primary", href: `/games/${id}` }, "Return to your game"),
  ],
  retrying: ({ message }, seat) => [
    el("span", { class: "waiting" }, `${message} The game starts when you are both here.`),
    el("button", { click: () => seat.seatRequest.stop() }, "Stop"),
  ],
  invitation: (table, seat) => {
    const game = `${timeControl(table)}, ${table.rated ? "rated" : "unrated"}`;
    const color = { white: ", as Black", black: ", as White" }[table.color] ?? "";
    const { name } = table.host;
    const from = table.fen ? ", from a set position" : "";
    return [
      el("span", {}, playerName(table.host), ` invites you to play ${game}${color}${from}.`),
      table.fen
        ? el("a", { class: "button primary", href: `/tables/${table.id}` }, "See the position")
        : el("button", { class: "primary", click: () => seat.sit(table) }, "Accept"),
      el("button", { click: () => seat.decline(table.id) }, "Decline"),
      el("button", { "aria-label": `Block ${shownName(name)}`, click: () => block(name) }, "Block"),
    ];
  },
  waiting: (terms, seat) => {
    const { id, invited, inviteeOffline } = terms;
    const whom = invited ? nameElement(invited) : "an opponent";
    const what = id ? ["Waiting for ", whom] : ["Finding an opponent"];
    const text = inviteeOffline
      ? [whom, ` is offline, and will see your invitation to ${timeControl(terms)} on coming back.`]
      : [...what, ` at ${timeControl(terms)}`];
    return [
      el(
        "span",
        { class: "waiting" },
        el("span", {}, text, " ", el("small", {}, progressText(terms))),
      ),
      terms.device === "off" &&
        !isPractising() &&
        el("button", { click: () => turnOn().catch(toastRefusal) }, "Notify me"),
      id &&
        !invited &&
        !isPractising() &&
        el("a", { class: "button", href: `/tables/${id}` }, "Invite a friend"),
      !isPractising() && el("a", { class: "button", href: "/computer" }, "Practise"),
      el("button", { click: () => seat.cancel() }, "Cancel"),
    ];
  },
};

/** Returns the rows that the banner needs on this page, as pairs of a kind and its data. */
function rowsOf(seat) {
  const { game, table, queued, invitations, inviteeOffline, progress } = seat;
  const { retrying } = seat.seatRequest;
  if (game) return isAt(`/games/${game}`) ? [] : [["game", game]];
  // A table's own page shows it, and a game's page shows its rematch.
  const needsRow = (each) => each && !isAt(`/tables/${each.id}`, `/games/${each.rematch_of}`);
  const invitation = invitations.find((each) => needsRow(each) && each.id !== retrying?.id);
  const waiting = table ? { ...table, inviteeOffline } : queued;
  return [
    needsRow(retrying) && ["retrying", retrying],
    invitation && ["invitation", invitation],
    needsRow(waiting) && ["waiting", { ...waiting, progress, device: deviceState() }],
  ].filter(Boolean);
}

/** Redraws `banner` whenever the seat changes. */
export function seatBanner(banner, seat) {
  const draw = keyedList(banner, ([kind, about]) =>
    el("div", { class: "row centered", "data-about": about.id ?? kind }, ROWS[kind](about, seat)),
  );
  holdSuddenControls(banner, { floats: true });
  followAbsence();
  function update() {
    const rows = rowsOf(seat);
    banner.hidden = rows.length === 0;
    draw(rows);
  }
  seat.onChange(update);
  onDeviceChange(update);
}
