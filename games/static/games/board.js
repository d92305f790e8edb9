// The board: dragging or clicking a move, premoves, and choosing a promotion.

import { Chessground } from "../vendor/chessground.js";
import { el } from "../web/dom.js";

const PROMOTIONS = { q: "queen", n: "knight", r: "rook", b: "bishop" };

/** The squares that make a move: its own, and for castling also the rook's. */
function targets(move) {
  if (move.isKingsideCastle()) return [move.to, `h${move.to[1]}`];
  return move.isQueensideCastle() ? [move.to, `a${move.to[1]}`] : [move.to];
}

export class Board {
  #element;
  #ground;
  #onMove;
  #shown = null;
  #chooser = null;

  constructor(element, orientation, onMove) {
    this.#element = element;
    this.#onMove = onMove;
    this.#ground = Chessground(element, {
      orientation,
      ranksPosition: "left",
      disableContextMenu: true,
      animation: {
        enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches,
        duration: 150,
      },
      movable: { free: false, events: { after: (...move) => this.#moved(...move) } },
    });
    // Chessground caches where it is, and a banner above it can move it at any time.
    for (const type of ["mousedown", "touchstart"]) {
      const forget = () => this.#ground.state.dom.bounds.clear();
      element.addEventListener(type, forget, { capture: true, passive: true });
    }
  }

  get orientation() {
    return this.#ground.state.orientation;
  }

  flip() {
    this.#closeChooser();
    this.#ground.toggleOrientation();
    this.#draw();
  }

  face(color) {
    if (color !== this.orientation) this.#ground.toggleOrientation();
  }

  /** Draws an arrow, or without `to` a ring, until the position changes. Null draws nothing. */
  point(squares) {
    const shape = squares && { orig: squares.from, dest: squares.to, brush: "green" };
    this.#ground.setAutoShapes(shape ? [shape] : []);
  }

  /** `color` may move or premove, if it is given. `legal` are its moves, on its turn. */
  show(position, color, legal) {
    const key = `${position.fen} ${color} ${legal.length}`;
    if (key === this.#shown?.key) return;
    this.#shown = { key, position, color, legal };
    this.#closeChooser();
    this.point(null);
    this.#draw();
    if (!color) this.#ground.cancelMove();
    else if (legal.length) this.#ground.playPremove();
  }

  #draw() {
    const { position, color, legal } = this.#shown;
    const dests = new Map();
    for (const move of legal)
      dests.set(move.from, [...(dests.get(move.from) ?? []), ...targets(move)]);
    this.#ground.set({
      fen: position.fen,
      turnColor: position.turn,
      check: position.check,
      lastMove: position.move ? [position.move.from, position.move.to] : undefined,
      movable: { color: color ?? undefined, dests },
    });
  }

  #moved(from, to, { premove }) {
    const moves = this.#shown.legal.filter(
      (move) => move.from === from && targets(move).includes(to),
    );
    if (!moves.length) this.#draw();
    else if (!moves[0].promotion) this.#onMove(moves[0].lan);
    // A premove is made to save time, so it does not stop to ask.
    else if (premove) this.#onMove(`${from}${to}q`);
    else this.#choosePromotion(from + to);
  }

  #choosePromotion(squares) {
    const cancel = () => {
      this.#closeChooser();
      this.#draw();
    };
    const choices = Object.entries(PROMOTIONS).map(([letter, role]) =>
      el(
        "button",
        { "aria-label": role, title: role, click: () => this.#onMove(squares + letter) },
        el("piece", { class: `${role} ${this.#shown.color}` }),
      ),
    );
    this.#chooser = el(
      "div",
      {
        class: "promotion",
        role: "dialog",
        "aria-label": "Promote to",
        // Not `click`: the tap that chose the square is still to be followed by one.
        pointerdown: ({ target }) => target === this.#chooser && cancel(),
        keydown: ({ key }) => key === "Escape" && cancel(),
      },
      choices,
    );
    this.#element.append(this.#chooser);
    choices[0].focus();
  }

  #closeChooser() {
    this.#chooser?.remove();
    this.#chooser = null;
  }
}
