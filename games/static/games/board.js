// The interactive board, built on Chessground. It handles dragged and clicked moves, premoves and
// the choice of a promotion.

import { onPreferencesChange, preferences } from "../players/preferences.js";
import { Chessground } from "../vendor/chessground.js";
import { el } from "../web/dom.js";
import { gettext } from "../web/words.js";
import { PIECE_NAMES } from "./names.js";

const PROMOTIONS = { q: "queen", n: "knight", r: "rook", b: "bishop" };

/**
 * Returns the squares on which dropping the piece makes `move`. Castling accepts the rook's too.
 */
function targets(move) {
  if (move.isKingsideCastle()) return [move.to, `h${move.to[1]}`];
  return move.isQueensideCastle() ? [move.to, `a${move.to[1]}`] : [move.to];
}

/** Shows a position, and calls `onMove` with the UCI of each move that the player makes. */
export class Board {
  #element;
  #chessground;
  #onMove;
  #shown = null;
  #chooser = null;

  constructor(element, orientation, onMove) {
    this.#element = element;
    this.#onMove = onMove;
    this.#chessground = Chessground(element, {
      orientation,
      ranksPosition: "left",
      disableContextMenu: true,
      animation: {
        enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches,
        duration: 150,
      },
      movable: { free: false, events: { after: (...move) => this.#onPieceMoved(...move) } },
    });
    this.#applyPreferences();
    onPreferencesChange(() => this.#applyPreferences());
    // Chessground caches the board's place on the screen, which a banner can shift at any time.
    for (const type of ["mousedown", "touchstart"]) {
      const clearBounds = () => this.#chessground.state.dom.bounds.clear();
      element.addEventListener(type, clearBounds, { capture: true, passive: true });
    }
  }

  get orientation() {
    return this.#chessground.state.orientation;
  }

  flip() {
    this.#closeChooser();
    this.#chessground.toggleOrientation();
    this.#draw();
  }

  /** Turns the board so that `color` is at the bottom. */
  face(color) {
    if (color !== this.orientation) this.#chessground.toggleOrientation();
  }

  /**
   * Draws an arrow, or a ring if `squares` has no `to`, until the position changes. Null clears it.
   */
  point(squares) {
    const shape = squares && { orig: squares.from, dest: squares.to, brush: "green" };
    this.#chessground.setAutoShapes(shape ? [shape] : []);
  }

  /**
   * Shows a position. `color` is the side that may move or premove, or null for neither. `legal`
   * holds that side's moves when it is its turn, and is otherwise empty.
   *
   * A premove, or a piece in the hand, lasts only if the new position is one move on from the last.
   */
  show(position, color, legal) {
    const key = `${position.fen} ${color} ${legal.length}`;
    if (key === this.#shown?.key) return;
    const isNext = position.move?.before === this.#shown?.position.fen;
    this.#shown = { key, position, color, legal };
    this.#closeChooser();
    this.point(null);
    this.#draw();
    if (!color || !isNext) this.#chessground.cancelMove();
    else if (legal.length) this.#chessground.playPremove();
  }

  #applyPreferences() {
    const { premoves: enabled, legal_moves: showDests } = preferences;
    this.#chessground.set({ movable: { showDests }, premovable: { enabled, showDests } });
    if (!enabled) this.#chessground.cancelPremove();
  }

  #draw() {
    const { position, color, legal } = this.#shown;
    const dests = new Map();
    for (const move of legal)
      dests.set(move.from, [...(dests.get(move.from) ?? []), ...targets(move)]);
    this.#chessground.set({
      fen: position.fen,
      turnColor: position.turn,
      check: position.check,
      lastMove: position.move ? [position.move.from, position.move.to] : undefined,
      movable: { color: color ?? undefined, dests },
    });
  }

  #onPieceMoved(from, to, { premove }) {
    const moves = this.#shown.legal.filter(
      (move) => move.from === from && targets(move).includes(to),
    );
    if (!moves.length) this.#draw();
    else if (!moves[0].promotion) this.#onMove(moves[0].lan);
    // A premove is made to save time, so it does not stop to ask.
    else if (premove || preferences.always_queen) this.#onMove(`${from}${to}q`);
    else this.#choosePromotion(from + to);
  }

  #choosePromotion(squares) {
    const cancel = () => {
      this.#closeChooser();
      this.#draw();
    };
    // The queen appears under the finger that chose the square, whose tap has yet to fire its click.
    let pressed = null;
    const choices = Object.entries(PROMOTIONS).map(([letter, role]) => {
      const pointerdown = () => {
        pressed = letter;
      };
      const click = ({ detail }) =>
        (detail === 0 || pressed === letter) && this.#onMove(squares + letter);
      return el(
        "button",
        {
          "aria-label": PIECE_NAMES[letter],
          title: PIECE_NAMES[letter],
          "data-repeats": "",
          pointerdown,
          click,
        },
        el("piece", { class: `${role} ${this.#shown.color}` }),
      );
    });
    this.#chooser = el(
      "div",
      {
        class: this.#shown.color === this.orientation ? "promotion" : "promotion upwards",
        role: "dialog",
        "aria-label": gettext("Promote to"),
        pointerdown: ({ target }) => target === this.#chooser && cancel(),
        keydown: ({ key }) => key === "Escape" && cancel(),
      },
      choices,
    );
    const file = "abcdefgh".indexOf(squares[2]);
    this.#chooser.style.setProperty("--file", this.orientation === "white" ? file : 7 - file);
    this.#element.append(this.#chooser);
    choices[0].focus({ preventScroll: true });
  }

  #closeChooser() {
    this.#chooser?.remove();
    this.#chooser = null;
  }
}
