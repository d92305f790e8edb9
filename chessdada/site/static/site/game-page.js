// Runs the game page, for playing, watching and replaying a game.

import { Board } from "../games/board.js";
import { dailyClock, formatClock, isLow, timeLeft, timeLeftAfter } from "../games/clocks.js";
import { currentGame } from "../games/current-game.js";
import { setUpStepping } from "../games/keyboard.js";
import { Line } from "../games/line.js";
import { showMaterial } from "../games/material.js";
import { moveList } from "../games/move-list.js";
import { asTyped } from "../games/notation.js";
import { setUpResizing } from "../games/resize-handle.js";
import { Session } from "../games/session.js";
import { shownMove } from "../games/shown-move.js";
import { muteButton, play, playMoveSound } from "../games/sounds.js";
import { spokenMove, spokenTime } from "../games/speech.js";
import { awayNotice, status } from "../games/status.js";
import { other } from "../games/turns.js";
import { socket } from "../live/connection.js";
import { onPreferencesChange, preferences } from "../players/preferences.js";
import { learnNames, shownName } from "../players/shown-names.js";
import { announce, announceBeside, keepFocus } from "../web/announcer.js";
import { byId, pageData, setText } from "../web/dom.js";
import { showInTitle } from "../web/title.js";
import { toastRefusal } from "../web/toast.js";
import { gettext } from "../web/words.js";
import { setUpGameChat } from "./game-chat.js";
import { gameControls } from "./game-controls.js";
import { setUpTypedMoves } from "./game-keyboard.js";
import { gamePlayers } from "./game-players.js";
import { nextGameLink } from "./next-game.js";
import { keepScreenOn } from "./wake-lock.js";

const setup = pageData("setup");
const { color } = setup;
learnNames(Object.entries(setup.names));
let reviewing = null; // The ply being looked at, or null to follow the game.
let news = null; // The `text` of the last answer or gift, which is shown during its `ply`.
let warnedLow = false;
let wasLive = setup.game.status === "live";

const session = new Session(socket, setup.game, color, {
  changed: onGameChanged,
  refused: toastRefusal,
});
const line = new Line(setup.game.initial_fen);
const board = new Board(byId("board"), color ?? "white", (uci) =>
  session.move(uci, { unconfirmed: preferences.confirm_moves || Boolean(setup.game.days) }),
);
const drawMoves = moveList(byId("moves"), goTo);
const drawControls = gameControls(session);
const drawNextGame = nextGameLink(session);
const updateWakeLock = keepScreenOn(() => session.seated);
const players = gamePlayers(session, setup, playerBars);

/** Returns the near and the far player's bar, each with the colour that it shows. */
function playerBars() {
  return [
    [byId("near"), board.orientation],
    [byId("far"), other(board.orientation)],
  ];
}

/** Returns the words for a message that answers a request or gives time, and null for any other. */
function newsOf({ type, color: side, given_by: giver }) {
  if (type === "game.offer" && side === null) return gettext("The draw was declined.");
  if (type === "game.takeback_asked" && side === null) return gettext("The takeback was refused.");
  if (type === "game.taken_back") return gettext("The move was taken back.");
  if (type !== "game.clock" || !giver) return null;
  const [from, to] = [giver, other(giver)].map((each) => shownName(session.game[each].name));
  if (giver === color) return gettext("You gave %(name)s 15 seconds.", { name: to });
  if (color) return gettext("%(name)s gave you 15 seconds.", { name: from });
  return gettext("%(giver)s gave %(name)s 15 seconds.", { giver: from, name: to });
}

/** Updates the page after a change to the game, with any sound and announcement that is due. */
function onGameChanged(message) {
  const { type, color: side } = message;
  const before = line.plies;
  line.follow(session.moves);
  if (line.plies > before) {
    playMoveSound(line.positions.at(-1));
    announce(spokenMove(line.positions.at(-1).move));
    // Return to the live position, as the player's clock may be running.
    if (color) reviewing = null;
  }
  if (reviewing >= line.plies) reviewing = null; // A move has been taken back.
  const ended = wasLive && !session.live;
  const text = newsOf(message);
  if (ended) {
    wasLive = false;
    play("end");
    const result = status(session.game, color, line.positions.at(-1).turn).join(". ");
    announceBeside(byId("detail"), result);
    setText(byId("no-moves"), gettext("No move was played."));
    setText(byId("no-chat"), gettext("There are no messages about this game."));
  }
  if (["game.offer", "game.takeback_asked"].includes(type) && ![null, color].includes(side)) {
    play("offer");
    announce(
      type === "game.offer"
        ? gettext("A draw has been offered.")
        : gettext("A takeback has been requested."),
    );
  }
  if (text) {
    news = { text, ply: line.plies };
    announce(text);
  } else if (line.plies !== news?.ply) news = null;
  if (type === "game.away") {
    announce(side === "white" ? gettext("White is away.") : gettext("Black is away."));
  }
  if (type === "game.state" && session.game.result) players.fetchChanges();
  if (type === "game.ended" && session.game.result) setTimeout(players.fetchChanges, 2000);
  if (["game.state", "game.ended", "player.renamed"].includes(type)) players.draw();
  draw();
  if (color && (ended || text)) keepFocus();
}

/** Shows the position after `ply`. Going to the last one follows the live game again. */
function goTo(ply) {
  reviewing = ply >= line.plies ? null : Math.max(0, ply);
  draw();
}

function draw() {
  const ply = reviewing ?? line.plies;
  const position = line.positions[ply];
  const mover = session.playing && reviewing === null ? color : null;
  const myTurn = mover === position.turn && !session.pending;
  board.show(position, mover, myTurn ? line.legalMoves() : []);
  drawControls();
  drawNextGame();
  updateWakeLock();
  drawMoves(line, ply);
  drawOpening();
  for (const [bar, side] of playerBars()) {
    showMaterial(bar.querySelector(".material"), position.fen, side);
  }
  if (session.unconfirmed) {
    const move = shownMove(line.positions.at(-1).move.san);
    setText(byId("confirm-move"), gettext("Play %(move)s", { move }));
  }
  byId("no-moves").hidden = line.plies > 0;
  byId("first").disabled = byId("previous").disabled = ply === 0;
  byId("next").disabled = byId("last").disabled = ply === line.plies;
  byId("last").classList.toggle("primary", session.live && reviewing !== null);
  const unseen = session.seated && line.plies < 2 && document.hidden;
  showInTitle(unseen ? gettext("Your game has started") : myTurn && gettext("Your move"));
  currentGame.opensWhileHidden = !session.seated;
  document.body.classList.toggle("calm", session.playing && preferences.hides_ratings);
  for (const part of document.querySelectorAll(".while-playing")) part.hidden = !session.playing;
  drawTime();
}

function drawOpening() {
  const { opening, initial_fen } = session.game;
  const text = opening
    ? `${opening.eco} ${opening.name}`
    : initial_fen && gettext("From a set position");
  byId("opening").hidden = !text;
  byId("opening").title = text ?? "";
  setText(byId("opening"), text ?? "");
}

/** Returns the status as a headline and a line of detail. */
function statusLines() {
  const { game } = session;
  if (session.unconfirmed)
    return [gettext("Confirm your move"), gettext("It has not been sent yet.")];
  if (session.delayed && !game.clock.paused && !game.clock.unknown) {
    return [gettext("Sending your move…"), gettext("The server has not confirmed it yet.")];
  }
  const [headline, detail] = status(game, color, line.positions.at(-1).turn);
  return [headline, detail || (news?.text ?? "")];
}

/** Draws everything that changes as time passes: the clocks, the away notices and the status. */
function drawTime() {
  const { game } = session;
  for (const [bar, side] of playerBars()) {
    const replaying = !session.live && reviewing !== null;
    const left = replaying ? timeLeftAfter(game, side, reviewing) : timeLeft(game, side);
    const clock = bar.querySelector(".clock");
    const face = game.days ? dailyClock(game, side) : formatClock(left);
    const running = game.days ? face !== "" : game.clock.running === side;
    setText(clock, face && game.clock.unknown ? `${face}?` : face);
    clock.classList.toggle("running", running);
    clock.classList.toggle("low", isLow(game, left));
    // An offer is shown here too, because a small phone shows only this bar beside the board.
    const offer =
      game.takeback === side
        ? gettext("Asks for a takeback")
        : game.draw_offer === side && gettext("Offers a draw");
    setText(bar.querySelector(".away"), awayNotice(game, side) || (side !== color && offer) || "");
    if (side === color && running && isLow(game, left) && !warnedLow) {
      warnedLow = true;
      play("low");
      announce(
        gettext("Your time is running out. Time left: %(time)s.", { time: spokenTime(left) }),
      );
    }
  }
  const [headline, detail] = statusLines();
  setText(byId("headline"), headline);
  setText(byId("detail"), detail);
}

function flip() {
  board.flip();
  players.draw();
  draw();
}

const step = (plies) => () => goTo((reviewing ?? line.plies) + plies);
setUpStepping({
  first: () => goTo(0),
  previous: step(-1),
  next: step(1),
  last: () => goTo(line.plies),
  flip,
});
muteButton(byId("mute"));

document.addEventListener("visibilitychange", draw);
setUpGameChat(session.game.id, color && session.game[other(color)].name, session.game.days);
if (session.playing) setUpTypedMoves(session, line, flip);
setUpResizing(byId("resize"), byId("board"));
onPreferencesChange(draw);
line.follow(session.moves);
players.draw();
draw();
if (session.live) {
  const ticking = setInterval(() => (session.live ? drawTime() : clearInterval(ticking)), 50);
  if (session.seated && line.plies < 2) play("start");
  if (color) {
    announce(color === "white" ? gettext("You play White.") : gettext("You play Black."));
    announce(gettext("Type a move, such as %(move)s, and press Enter.", { move: asTyped("Nf3") }));
  }
}
socket.start();
