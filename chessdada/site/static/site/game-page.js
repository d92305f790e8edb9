// The game page: playing, watching and replaying.

import { Board } from "../games/board.js";
import { clockFace, isLow, timeLeft, timeLeftAfter } from "../games/clocks.js";
import { currentGame } from "../games/current-game.js";
import { steppingKeys } from "../games/keyboard.js";
import { Line } from "../games/line.js";
import { moveList } from "../games/move-list.js";
import { Session } from "../games/session.js";
import { muteButton, play, soundOf } from "../games/sounds.js";
import { spokenMove, spokenTime } from "../games/speech.js";
import { awayNotice, other, status } from "../games/status.js";
import { socket } from "../live/connection.js";
import { playerName } from "../players/name.js";
import { showMe } from "../players/signed-in.js";
import { points, showStakes } from "../ratings/stakes.js";
import { announce, announceBeside, keepFocus } from "../web/announcer.js";
import { byId, fill, pageData, setText } from "../web/dom.js";
import { showInTitle } from "../web/title.js";
import { complain } from "../web/toast.js";
import { company } from "./game-chat.js";
import { gameControls } from "./game-controls.js";
import { typedMoves } from "./game-keyboard.js";
import { hidingRatings } from "./hide-ratings.js";

const DECLINED = "The draw is declined.";

const setup = pageData("setup");
const { color } = setup;
let { stakes } = setup;
let reviewing = null; // The ply being looked at, or null to follow the game.
let declinedAt = null; // The ply at which a draw was last declined.
let warnedLow = false;
let wasLive = setup.game.status === "live";

const session = new Session(socket, setup.game, color, { changed, refused: complain });
const line = new Line();
const board = new Board(byId("board"), color ?? "white", (uci) => session.move(uci));
const drawMoves = moveList(byId("moves"), goTo);
const drawControls = gameControls(session);

function sides() {
  return [
    [byId("near"), board.orientation],
    [byId("far"), other(board.orientation)],
  ];
}

function changed({ type, color: side }) {
  const before = line.plies;
  line.follow(session.moves);
  if (line.plies > before) {
    soundOf(line.positions.at(-1));
    announce(spokenMove(line.positions.at(-1).move));
    if (color) reviewing = null; // A player's clock may be running now.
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
  if (type === "game.state" || type === "game.ended") drawPlayers();
  draw();
  if (color && (ended || declined)) keepFocus();
}

/** For an ending whose `game.rated` was missed. */
async function fetchStakes() {
  if (stakes?.white.change !== null) return;
  const response = await fetch(`/api/v1/games/${session.game.id}/ratings`).catch(() => null);
  if (response?.ok) settle(await response.json());
}

async function settle(settled) {
  stakes = settled;
  drawPlayers();
  if (!color) return;
  const response = await fetch("/api/v1/me").catch(() => null);
  if (response?.ok) showMe(await response.json());
}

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
  for (const [bar, side] of sides()) {
    const change = stakes?.[side].change ?? null;
    fill(bar.querySelector(".sitter"), playerName(game[side]), change !== null && points(change));
    bar.querySelector(".clock").setAttribute("aria-label", `${side}'s clock`);
  }
  const staked = stakes && (session.live || game.result);
  byId("stakes-card").hidden = !staked;
  if (staked) showStakes(byId("stakes"), game, stakes);
}

function drawTime() {
  const { game } = session;
  for (const [bar, side] of sides()) {
    const replaying = !session.live && reviewing !== null;
    const left = replaying ? timeLeftAfter(game, side, reviewing) : timeLeft(game, side);
    const clock = bar.querySelector(".clock");
    const running = game.clock.running === side;
    setText(clock, clockFace(left));
    clock.classList.toggle("running", running);
    clock.classList.toggle("low", isLow(game, left));
    // On a small phone, the bar is all that can be seen beside the board.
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
  const sending = session.delayed && !game.clock.paused;
  setText(byId("headline"), sending ? "Sending your move…" : headline);
  setText(byId("detail"), sending ? "The server has not confirmed it yet." : detail || answer);
}

function flip() {
  board.flip();
  drawPlayers();
  drawTime();
}

const step = (plies) => () => goTo((reviewing ?? line.plies) + plies);
steppingKeys({
  first: () => goTo(0),
  previous: step(-1),
  next: step(1),
  last: () => goTo(line.plies),
  flip,
});
muteButton(byId("mute"));

socket.on("game.rated", (message) => message.game === session.game.id && settle(message));
document.addEventListener("visibilitychange", draw);
company(session.game.id);
if (session.playing) typedMoves(session, line, flip);
if (byId("hide-ratings")) hidingRatings(byId("hide-ratings"), draw);
line.follow(session.moves);
drawPlayers();
draw();
if (session.live) {
  const ticking = setInterval(() => (session.live ? drawTime() : clearInterval(ticking)), 50);
  if (color && line.plies < 2) play("start");
  if (color) announce(`You play ${color}. Type a move, such as e4, and press Enter.`);
}
socket.start();
