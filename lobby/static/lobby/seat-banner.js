// Shows the banner with a player's seat, their game in progress, or an invitation to them.

import { deviceState, onDeviceChange, turnOn } from "../notifications/device.js";
import { playerName } from "../players/name.js";
import { nameElement, shownName } from "../players/shown-names.js";
import { el, keyedList } from "../web/dom.js";
import { holdSuddenControls } from "../web/sudden-controls.js";
import { toastRefusal } from "../web/toast.js";
import { gettext, ngettext } from "../web/words.js";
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
  if (progress.is_asked) return gettext("An opponent is ready. Tap or press a key to start.");
  if (progress.opponent_is_asked)
    return gettext("We found an opponent, but they are away. They have two minutes to come back.");
  if (isPractising()) return; // The banner must not cover that page's controls.
  if (told)
    return ngettext(
      "We have told %(count)s member that you are waiting.",
      "We have told %(count)s members that you are waiting.",
      told,
    );
  if (device === "on")
    return gettext(
      "You can leave this page. This device will notify you when there is an opponent.",
    );
}

function invitationText(table) {
  const values = { name: playerName(table.host), time: timeControl(table) };
  const sentences = [
    table.rated
      ? gettext("%(name)s invites you to a rated %(time)s game.", values)
      : gettext("%(name)s invites you to an unrated %(time)s game.", values),
    table.color === "white" && gettext("You play Black."),
    table.color === "black" && gettext("You play White."),
    table.fen && gettext("It starts from a set position."),
  ];
  return sentences.filter(Boolean).map((sentence) => [sentence, " "]);
}

function waitingText(terms) {
  const values = { name: terms.invited && nameElement(terms.invited), time: timeControl(terms) };
  if (terms.inviteeOffline) {
    return gettext(
      "%(name)s is offline, and will see your invitation to play %(time)s when they come back.",
      values,
    );
  }
  if (terms.invited) return gettext("Waiting for %(name)s to play %(time)s", values);
  return terms.id
    ? gettext("Waiting for an opponent to play %(time)s", values)
    : gettext("Finding an opponent to play %(time)s", values);
}

/** Maps each kind of row to the function that builds its contents. */
const ROWS = {
  game: (id) => [
    absenceWarning,
    el("a", { class: "button primary", href: `/games/${id}` }, gettext("Return to your game")),
  ],
  retrying: ({ message }, seat) => [
    el(
      "span",
      { class: "waiting" },
      [message, gettext("The game starts when you are both here.")].join(" "),
    ),
    el("button", { click: () => seat.seatRequest.stop() }, gettext("Stop")),
  ],
  invitation: (table, seat) => {
    const { name } = table.host;
    return [
      el("span", {}, invitationText(table)),
      table.fen
        ? el(
            "a",
            { class: "button primary", href: `/tables/${table.id}` },
            gettext("See the position"),
          )
        : el("button", { class: "primary", click: () => seat.sit(table) }, gettext("Accept")),
      el("button", { click: () => seat.decline(table.id) }, gettext("Decline")),
      el(
        "button",
        {
          "aria-label": gettext("Block %(name)s", { name: shownName(name) }),
          click: () => block(name),
        },
        gettext("Block"),
      ),
    ];
  },
  waiting: (terms, seat) => {
    const { id, invited } = terms;
    return [
      el(
        "span",
        { class: "waiting" },
        el("span", {}, waitingText(terms), " ", el("small", {}, progressText(terms))),
      ),
      terms.device === "off" &&
        !isPractising() &&
        el("button", { click: () => turnOn().catch(toastRefusal) }, gettext("Notify me")),
      id &&
        !invited &&
        !isPractising() &&
        el("a", { class: "button", href: `/tables/${id}` }, gettext("Invite a friend")),
      !isPractising() && el("a", { class: "button", href: "/computer" }, gettext("Practise")),
      el("button", { click: () => seat.cancel() }, gettext("Cancel")),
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
