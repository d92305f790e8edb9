// Draws the lists of players and tables.

import { SIDE_NAMES } from "../games/names.js";
import { SPEED_NAMES } from "../games/speeds.js";
import { playerName } from "../players/name.js";
import { shownName } from "../players/shown-names.js";
import { myName } from "../players/signed-in.js";
import { byId, el, keyedList } from "../web/dom.js";
import { holdSuddenControls } from "../web/sudden-controls.js";
import { gettext, LOCALE, ngettext, pgettext } from "../web/words.js";
import { blocked } from "./player-actions.js";
import { admits, ratingRange, timeControl } from "./terms.js";

const GAMES_SHOWN = 8;
const HOST_COLORS = { white: gettext("host plays White"), black: gettext("host plays Black") };

/** Applies a diff to a map: `changed` items go in under `key`, and `gone` keys come out. */
export function patch(map, key, changed, gone = []) {
  for (const name of gone) map.delete(name);
  for (const item of changed) map.set(item[key], item);
}

/**
 * Returns a function that draws the list of players. It takes the players to show, how many more
 * are online but unlisted, and whether a search is active.
 */
export function playerList(invite) {
  const draw = keyedList(byId("players"), ({ player, invitable }) => {
    const { name, bot, playing } = player;
    const label = gettext("Invite %(name)s", { name: shownName(name) });
    return el(
      "li",
      {},
      playerName(player),
      playing
        ? el(
            "a",
            { class: "tag", href: `/games/${playing}`, title: gettext("Watch") },
            pgettext("player", "playing"),
          )
        : invitable &&
            el(
              "button",
              { class: "small", "aria-label": label, click: () => invite({ name, bot }) },
              gettext("Invite"),
            ),
    );
  });
  return (players, unlisted, searching) => {
    const sorted = [...players].sort(
      (a, b) => b.rating - a.rating || a.name.localeCompare(b.name, LOCALE),
    );
    const mayInvite = ({ name }) => name !== myName && !blocked.has(name);
    draw(sorted.map((player) => ({ player, invitable: mayInvite(player) })));
    byId("no-players").hidden = players.length > 0 || searching;
    byId("none-found").hidden = players.length > 0 || !searching;
    byId("more-players").hidden = unlisted <= 0;
    byId("more-players").textContent = ngettext(
      "%(count)s more player is online. Use the search to find them.",
      "%(count)s more players are online. Use the search to find them.",
      unlisted,
    );
  };
}

/** Returns the reason why a player may not sit at a table, or null if they may. */
function whyCannotSit(table, me) {
  if (!me) return null;
  if (me.playing) return gettext("You are playing");
  if (blocked.has(table.host.name)) return gettext("You blocked this player");
  if (admits(table, me.rating)) return null;
  return me.rating < table.min_rating
    ? gettext("Your rating is too low")
    : gettext("Your rating is too high");
}

/** Returns the two players of a live game, White first, each after a mark of their colour. */
function sidesOf({ host, opponent, color, drawn_color }) {
  const hostColor = drawn_color ?? color;
  const players = hostColor === "black" ? [opponent, host] : [host, opponent];
  return Object.entries(SIDE_NAMES).map(([color, side], place) => {
    const mark = { class: `piece ${color}`, role: "img", "aria-label": side };
    const name = playerName(players[place]);
    return el("span", { class: "sided" }, el("span", { ...mark, title: side }), name);
  });
}

function liveGame(table) {
  const { id, host, opponent, speed, spectators } = table;
  const label = gettext("Watch %(one)s and %(other)s", {
    one: shownName(host.name),
    other: shownName(opponent.name),
  });
  const link = { href: `/games/${id}`, "aria-label": label };
  const details = [`${timeControl(table)} ${SPEED_NAMES[speed]}`];
  if (spectators > 0)
    details.push(ngettext("%(count)s watching", "%(count)s watching", spectators));
  return el(
    "li",
    { "data-about": id },
    el("a", link, el("small-board", { game: id })),
    sidesOf(table),
    el("small", {}, details.join(" · ")),
  );
}

function row(terms, people, details, action, className) {
  return el(
    "li",
    {
      class: terms.fen ? `${className} from-position` : className,
      "data-about": terms.id ?? timeControl(terms),
    },
    el("strong", { class: "control" }, timeControl(terms)),
    terms.fen &&
      el("small-board", { fen: terms.fen, role: "img", "aria-label": gettext("The position") }),
    el("div", { class: "seated" }, people, el("small", {}, details.filter(Boolean).join(" · "))),
    action,
  );
}

/**
 * Returns a function that draws the open tables, the queues and the live games. Its `me` is null
 * for a visitor, and otherwise has `playing`, and `queued` if they queue in this room. Its `speed`
 * is "" to show every speed.
 */
export function tableList({ sit, pair, cancel }) {
  function action({ mine, barred }, label, act) {
    if (mine) return el("button", { click: cancel }, gettext("Cancel"));
    if (barred) return el("small", { class: "barred" }, barred);
    return el("button", { class: "primary", click: act }, label);
  }

  holdSuddenControls(byId("tables").closest(".columns > *"), { onlyReplacing: true });
  const drawWaiting = keyedList(byId("tables"), (item) => {
    const { table, queue } = item;
    const className = item.barred ? "shut" : "open";
    if (queue) {
      const who = item.mine
        ? gettext("You are ready to play")
        : ngettext(
            "Somebody is ready to play",
            "%(count)s players are ready to play",
            queue.waiting,
          );
      const people = el("span", {}, who);
      const { initial, increment } = queue;
      const play = action(item, gettext("Play"), () => pair({ initial, increment }));
      return row(
        queue,
        people,
        [SPEED_NAMES[queue.speed], gettext("quick pairing")],
        play,
        className,
      );
    }
    const color = HOST_COLORS[table.color];
    const first =
      table.fen &&
      (table.fen.includes(" b ") ? gettext("Black moves first") : gettext("White moves first"));
    const details = [
      SPEED_NAMES[table.speed],
      table.host.bot && gettext("unrated"),
      color,
      first,
      ratingRange(table),
    ];
    return row(
      table,
      playerName(table.host),
      details,
      action(item, pgettext("at a table", "Sit"), () => sit({ id: table.id })),
      className,
    );
  });
  const drawGames = keyedList(byId("games"), liveGame);
  let games = [];
  let gamesShown = GAMES_SHOWN;

  function showGames() {
    drawGames(games.slice(0, gamesShown));
    byId("live").hidden = games.length === 0;
    byId("more-games").hidden = games.length <= gamesShown;
    byId("more-games").textContent = gettext("Show more games (%(total)s in all)", {
      total: games.length,
    });
  }

  byId("more-games").onclick = () => {
    gamesShown *= 3;
    showGames();
  };

  return (tables, queues, me, speed) => {
    const fits = (terms) => !speed || terms.speed === speed;
    const waiting = [
      ...queues.filter(fits).map((queue) => ({
        queue,
        mine: Boolean(me?.queued) && timeControl(me.queued) === timeControl(queue),
        barred: me?.playing ? gettext("You are playing") : null,
      })),
      ...tables
        .filter((table) => fits(table) && !table.opponent)
        .map((table) => {
          const mine = table.host.name === me?.name;
          return { table, mine, barred: mine ? null : whyCannotSit(table, me) };
        }),
    ];
    games = tables.filter((table) => fits(table) && table.opponent);
    games.sort((a, b) => b.spectators - a.spectators);
    drawWaiting(waiting.sort((a, b) => Boolean(a.barred) - Boolean(b.barred)));
    showGames();
    byId("no-tables").hidden = waiting.length > 0;
    byId("speeds").hidden = !speed && tables.length + queues.length === 0;
  };
}
