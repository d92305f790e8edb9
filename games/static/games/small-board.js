// Defines `<small-board>`, which shows a position that cannot be played on.
//
// It takes a `fen`, with an optional `last-move` and `bottom`, or else the id of a live `game`. A
// board follows its game only while it is in view.

import { socket } from "../live/connection.js";
import { Chessground } from "../vendor/chessground.js";

const NO_PIECES = "8/8/8/8/8/8/8/8";
const MAX_FOLLOWED = 50;
const SETTLE_MS = 150; // Scrolling past a board does not follow it.

const inView = new Set();
/** The last known position of each game in view, for a board that replaces another. */
const positions = new Map();
let followed = "[]";
let timer;

class SmallBoard extends HTMLElement {
  #chessground = null;

  get game() {
    return this.getAttribute("game");
  }

  connectedCallback() {
    observer.observe(this);
    this.draw();
  }

  disconnectedCallback() {
    observer.unobserve(this);
    inView.delete(this);
    followSoon();
  }

  draw() {
    const { fen, last_move: move } = positions.get(this.game) ?? {
      fen: this.getAttribute("fen") ?? (this.#chessground ? null : NO_PIECES),
      last_move: this.getAttribute("last-move"),
    };
    if (!fen) return;
    const position = { fen, lastMove: move ? [move.slice(0, 2), move.slice(2, 4)] : undefined };
    if (this.#chessground) return this.#chessground.set(position);
    this.classList.add("board");
    this.#chessground = Chessground(this, {
      ...position,
      orientation: this.getAttribute("bottom") ?? "white",
      viewOnly: true,
      coordinates: false,
      drawable: { visible: false },
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches },
    });
  }
}

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    inView[isIntersecting ? "add" : "delete"](target);
    if (isIntersecting) target.draw();
  }
  followSoon();
});

function followSoon() {
  clearTimeout(timer);
  timer = setTimeout(follow, SETTLE_MS);
}

/** Tells the server which games are in view, if that has changed. */
function follow() {
  const shown = document.hidden ? [] : [...inView].flatMap((board) => board.game ?? []);
  const games = [...new Set(shown)].slice(0, MAX_FOLLOWED).sort();
  if (JSON.stringify(games) === followed) return;
  followed = JSON.stringify(games);
  for (const game of positions.keys()) if (!games.includes(game)) positions.delete(game);
  socket.request("boards.follow", { games }).catch(({ code }) => {
    followed = null;
    if (code !== "offline") timer = setTimeout(follow, 2000);
  });
}

socket.on("hello", () => {
  followed = "[]";
  follow();
});
socket.on("board.state", (position) => {
  positions.set(position.game, position);
  for (const board of inView) if (board.game === position.game) board.draw();
});
document.addEventListener("visibilitychange", followSoon);
customElements.define("small-board", SmallBoard);
