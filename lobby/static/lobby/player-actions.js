// Lets a player invite, block or report another player.

import { SIDE_NAMES } from "../games/names.js";
import { socket } from "../live/connection.js";
import { fetchShownName, shownName } from "../players/shown-names.js";
import { ask, select } from "../web/dialog.js";
import { el } from "../web/dom.js";
import { toast, toastRefusal } from "../web/toast.js";
import { gettext, pgettext } from "../web/words.js";
import { seat } from "./seat.js";
import { chosenTime, timeFields } from "./time-fields.js";

/** The names that this player has blocked. */
export const blocked = new Set();
const listeners = [];

/** Calls `listener` whenever `blocked` is loaded or changed. */
export function onBlocksChange(listener) {
  listeners.push(listener);
}

function showBlocked(names) {
  blocked.clear();
  for (const name of names) blocked.add(name);
  for (const listener of listeners) listener();
}

for (const type of ["hello", "player.blocks"]) {
  socket.on(type, (message) => showBlocked(message.blocked));
}
socket.on("player.renamed", ({ was, player }) => {
  if (blocked.has(was))
    showBlocked([...blocked].map((name) => (name === was ? player.name : name)));
});

/** Blocks or unblocks a player. The server then tells all of this player's tabs. */
export function setBlocked(name, block) {
  const values = { name: shownName(name) };
  const done = block
    ? gettext("%(name)s is blocked. You can undo this on your profile.", values)
    : gettext("%(name)s is unblocked.", values);
  socket
    .request(block ? "player.block" : "player.unblock", { name })
    .then(() => toast(done), toastRefusal);
}

/** Blocks a player, if that is confirmed in a dialog. */
export async function askToBlock(name) {
  const body = el(
    "p",
    {},
    gettext(
      "You will not be paired with each other, and cannot invite each other or see each other’s messages. You can undo this on your profile.",
    ),
  );
  if (
    await ask(gettext("Block %(name)s?", { name: await fetchShownName(name) }), body, {
      yes: [gettext("Block"), "primary"],
    })
  )
    setBlocked(name, true);
}

/**
 * Asks for a game's terms in a dialog, and sends the invitation. `room` is preselected, and `fen` is
 * a set position to play from.
 */
export async function invite({ name, bot }, room, fen) {
  const response = await fetch("/api/v1/rooms?limit=200").catch(() => null);
  if (!response?.ok) return toast(gettext("There is no connection to the server right now."));
  const rooms = (await response.json()).items
    .filter((each) => !(fen && each.rated))
    .map((each) => [
      each.slug,
      each.rated && !bot
        ? gettext("%(room)s (rated)", { room: each.name })
        : gettext("%(room)s (unrated)", { room: each.name }),
    ]);
  const colors = Object.entries({ random: pgettext("colour", "Either"), ...SIDE_NAMES });
  const answer = await ask(
    gettext("Invite %(name)s", { name: await fetchShownName(name) }),
    [
      ...timeFields(),
      select(gettext("Room"), "room", rooms, room),
      select(gettext("I play"), "color", colors),
      Boolean(fen) && el("small", {}, gettext("The game starts from the position on this page.")),
      !fen &&
        el(
          "small",
          {},
          el("a", { href: `/daily?invite=${name}#new` }, gettext("Or offer a daily game")),
        ),
      bot &&
        el(
          "small",
          {},
          gettext("%(name)s is a bot, so the game is not rated.", { name: shownName(name) }),
        ),
    ],
    { invite: [gettext("Send invitation"), "primary"] },
  );
  if (!answer) return;
  const terms = { ...chosenTime(answer), room: answer.room, color: answer.color };
  seat.choose("table.open", { ...terms, invite: name, fen: fen || null }).catch(toastRefusal);
}

/**
 * Asks for a comment in a dialog, and sends a report. `about` is `{line}` for a chat line or
 * `{game}` for a game. If `name` is given, the dialog also offers to block that player, and any
 * words that were typed are then reported too. If the connection fails, the dialog opens again with
 * the words that were `typed`.
 */
export async function report(title, quoted, about, name, typed) {
  const words = el("input", { name: "text", value: typed, maxlength: 300, autocomplete: "off" });
  const answer = await ask(
    title,
    [
      quoted && el("blockquote", { dir: "auto" }, quoted),
      typed !== undefined &&
        el(
          "p",
          { class: "notice bad" },
          gettext("The server could not be reached. Please try again."),
        ),
      el("label", { class: "field" }, gettext("What should the admins know? (optional)"), words),
    ],
    {
      report: [pgettext("verb", "Report"), "primary"],
      ...(name && { block: [gettext("Block %(name)s", { name: shownName(name) })] }),
    },
  );
  if (!answer) return;
  const blocking = answer.choice === "block";
  if (!blocking || answer.text.trim()) {
    socket.request("report.send", { ...about, text: answer.text }).then(
      () => toast(gettext("Thank you. An admin will look at it.")),
      (refusal) =>
        ["offline", "unavailable"].includes(refusal.code)
          ? report(title, quoted, about, name, answer.text)
          : toastRefusal(refusal),
    );
  }
  if (blocking) setBlocked(name, true);
}
