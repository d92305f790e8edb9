// Runs the game page, for playing, watching and replaying a game.

import { Board } from "../games/board.js";
import { formatClock, isLow, timeLeft, timeLeftAfter } from "../games/clocks.js";
import { currentGame } from "../games/current-game.js";
import { setUpStepping } from "../games/keyboard.js";
import { Line } from "../games/line.js";
import { moveList } from "../games/move-list.js";
import { Session } from "../games/session.js";
import { muteButton, play, playMoveSound } from "../games/sounds.js";
import { spokenMove, spokenTime } from "../games/speech.js";
import { awayNotice, other, status } from "../games/status.js";
import { socket } from "../live/connection.js";
import { playerName } from "../players/name.js";
import { showMe } from "../players/signed-in.js";
import { points, showStakes } from "../ratings/stakes.js";
import { announce, announceBeside, keepFocus } from "../web/announcer.js";
import { byId, fill, pageData, setText } from "../web/dom.js";
import { showInTitle } from "../web/title.js";
import { toastRefusal } from "../web/toast.js";
import { setUpGameChat } from "./game-chat.js";
import { gameControls } from "./game-controls.js";
import { setUpTypedMoves } from "./game-keyboard.js";
import { setUpHideRatings } from "./hide-ratings.js";

const DECLINED = "The draw is declined.";

const setup = pageData("setup");
const { color } = setup;
let { stakes } = setup;
let reviewing = null; // The ply being looked at, or null to follow the game.
let declinedAt = null; // The ply at which a draw was last declined.
let warnedLow = false;
let wasLive = setup.game.status === "live";

const session = new Session(socket, setup.game, color, {
  changed: onGameChanged,
  refused: toastRefusal,
});
const line = new Line();
const board = new Board(byId("board"), color ?? "white", (uci) => session.move(uci));
const drawMoves = moveList(byId("moves"), goTo);
const drawControls = gameControls(session);

/** Returns the near and the far player's bar, each with the colour that it shows. */
function playerBars() {
  return [
    [byId("near"), board.orientation],
    [byId("far"), other(board.orientation)],
  ];
}

/** Updates the page after a change to the game, with any sound and announcement that is due. */
function onGameChanged({ type, color: side }) {
  const before = line.plies;
  line.follow(session.moves);
  if (line.plies > before) {
    playMoveSound(line.positions.at(-1));
    announce(spokenMove(line.positions.at(-1).move));
    // Return to the live position, as the player's clock may be running.
    if (color) reviewing = null;
  }
  const ended = wasLive && !session.live;
  const declined = type === "game.offer" && session.game.draw_offer === null;
  if (ended) {
    wasLive = false;
    play("end");
    const result = status(session.game, color, line.positions.at(-1).turn).join(". ");
    announceBeside(byId("detail"), result);
    setText(byId("no-moves"), "No move was played.");
    setText(byId("no-chat"), "Nothing has been said about this game.");
  }
  if (type === "game.offer" && ![null, color].includes(session.game.draw_offer)) {
    play("offer");
    announce("A draw is offered.");
  }
  if (declined) {
    declinedAt = line.plies;
    announce(DECLINED);
  }
  if (type === "game.away") announce(`${side} is away.`);
  if (type === "game.state" && session.game.result) fetchStakes();
  if (type === "game.ended" && session.game.result) setTimeout(fetchStakes, 2000);
  if (["game.state", "game.ended", "player.renamed"].includes(type)) drawPlayers();
  draw();
  if (color && (ended || declined)) keepFocus();
}

/** Fetches the rating changes of a finished game, in case its `game.rated` message was missed. */
async function fetchStakes() {
  if (stakes?.white.change !== null) return;
  const response = await fetch(`/api/v1/games/${session.game.id}/ratings`).catch(() => null);
  if (response?.ok) showRatingChanges(await response.json());
}

/** Shows what the game did to both ratings, and refreshes a player's own rating in the header. */
async function showRatingChanges(settled) {
  stakes = settled;
  drawPlayers();
  if (!color) return;
  const response = await fetch("/api/v1/me").catch(() => null);
  if (response?.ok) showMe(await response.json());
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
  drawMoves(line, ply);
  byId("no-moves").hidden = line.plies > 0;
  byId("first").disabled = byId("previous").disabled = ply === 0;
  byId("next").disabled = byId("last").disabled = ply === line.plies;
  byId("last").classList.toggle("primary", session.live && reviewing !== null);
  const unseen = session.playing && line.plies < 2 && document.hidden;
  showInTitle(unseen ? "Your game has started" : myTurn && "Your move");
  currentGame.opensWhileHidden = !session.playing;
  document.body.classList.toggle("calm", session.playing && byId("hide-ratings")?.checked === true);
  for (const part of document.querySelectorAll(".while-playing")) part.hidden = !session.playing;
  drawTime();
}

function drawPlayers() {
  const { game } = session;
  for (const [bar, side] of playerBars()) {
    const change = stakes?.[side].change ?? null;
    fill(bar.querySelector(".sitter"), playerName(game[side]), change !== null && points(change));
    bar.querySelector(".clock").setAttribute("aria-label", `${side}'s clock`);
  }
  const staked = stakes && (session.live || game.result);
  byId("stakes-card").hidden = !staked;
  if (staked) showStakes(byId("stakes"), game, stakes);
}

/** Draws everything that changes as time passes: the clocks, the away notices and the status. */
function drawTime() {
  const { game } = session;
  for (const [bar, side] of playerBars()) {
    const replaying = !session.live && reviewing !== null;
    const left = replaying ? timeLeftAfter(game, side, reviewing) : timeLeft(game, side);
    const clock = bar.querySelector(".clock");
    const running = game.clock.running === side;
    setText(clock, `${formatClock(left)}${game.clock.unknown ? "?" : ""}`);
    clock.classList.toggle("running", running);
    clock.classList.toggle("low", isLow(game, left));
    // The offer is shown here too, because a small phone shows only this bar beside the board.
    const offer = game.draw_offer === side && side !== color ? "Offers a draw" : "";
    setText(bar.querySelector(".away"), awayNotice(game, side) || offer);
    if (side === color && running && isLow(game, left) && !warnedLow) {
      warnedLow = true;
      play("low");
      announce(`Low time: ${spokenTime(left)} left.`);
    }
  }
  const [headline, detail] = status(game, color, line.positions.at(-1).turn);
  const answer = declinedAt === line.plies ? DECLINED : "";
  const sending = session.delayed && !game.clock.paused && !game.clock.unknown;
  setText(byId("headline"), sending ? "Sending your move…" : headline);
  setText(byId("detail"), sending ? "The server has not confirmed it yet." : detail || answer);
}

function flip() {
  board.flip();
  drawPlayers();
  drawTime();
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

socket.on(
  "game.rated",
  (message) => message.game === session.game.id && showRatingChanges(message),
);
document.addEventListener("visibilitychange", draw);
setUpGameChat(session.game.id);
if (session.playing) setUpTypedMoves(session, line, flip);
if (byId("hide-ratings")) setUpHideRatings(byId("hide-ratings"), draw);
line.follow(session.moves);
drawPlayers();
draw();
if (session.live) {
  const ticking = setInterval(() => (session.live ? drawTime() : clearInterval(ticking)), 50);
  if (color && line.plies < 2) play("start");
  if (color) announce(`You play ${color}. Type a move, such as e4, and press Enter.`);
}
socket.start();
