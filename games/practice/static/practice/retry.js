// Lets a player look for a better move in each position where a review found a mistake.

import { shownMove } from "../games/shown-move.js";
import { play, playMoveSound } from "../games/sounds.js";
import { announce } from "../web/announcer.js";
import { byId, setText } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { gettext } from "../web/words.js";
import { MISTAKE_KINDS, mistakeOf } from "./nags.js";
import { sleep } from "./practice-page.js";
import { finalScore, SEARCH_LIMIT } from "./review.js";
import { chancesLost } from "./score.js";
import { numberOf, preview } from "./tree.js";

const WRONG_MOVE_MS = 700;
/** A move is good if a review would not mark it. */
const TOLERANCE = MISTAKE_KINDS.at(-1).loss;
const PLAYED = {
  blunder: (move) => gettext("In the game, %(move)s was a blunder.", { move }),
  mistake: (move) => gettext("In the game, %(move)s was a mistake.", { move }),
  inaccuracy: (move) => gettext("In the game, %(move)s was an inaccuracy.", { move }),
};

/** Goes through some mistakes. The moves that are tried never enter the game's tree. */
export class Retry {
  #engine;
  #page;
  #mistakes = [];
  #place = 0;
  #step = 0; // It rises with every change, which tells a slow search that it is no longer wanted.

  /** `page` has the `board`, and the functions `show(node, color)`, `goTo(node)` and `redraw()`. */
  constructor(engine, page) {
    [this.#engine, this.#page] = [engine, page];
    byId("retry-next").onclick = () => this.#present(this.#place + 1);
    byId("retry-show").onclick = () => this.#reveal().catch(toastRefusal);
    byId("retry-stop").onclick = () => this.#present(this.#mistakes.length);
  }

  /** The position that is being retried, or undefined. */
  get position() {
    return this.#mistakes[this.#place]?.parent;
  }

  start(mistakes) {
    this.#mistakes = mistakes;
    this.#page.board.face(mistakes[0].parent.turn);
    this.#present(0);
    scrollTo(0, 0);
  }

  stop() {
    this.#mistakes = [];
    this.#step++;
    this.#showCard(false);
  }

  /** Judges a move, and takes it back if it is no good. */
  async attempt(uci) {
    const [step, before] = [++this.#step, this.position];
    const [tried] = preview(before, [uci]);
    const move = shownMove(tried.move.san);
    playMoveSound(tried);
    this.#page.show(tried, null);
    this.#say(gettext("Checking %(move)s", { move }), "");
    const isRepeat = uci === this.#mistakes[this.#place].move.lan;
    const isGood = !isRepeat && (await this.#isGood(before, tried));
    if (step !== this.#step) return;
    play(isGood ? "start" : "low");
    if (isGood)
      return this.#say(gettext("%(move)s is a good move", { move }), gettext("Well done."), {
        solved: true,
      });
    this.#say(
      gettext("Not %(move)s", { move }),
      isRepeat ? gettext("That was the move in the game.") : gettext("There is a better move."),
    );
    await sleep(WRONG_MOVE_MS);
    if (step === this.#step) this.#page.show(before, before.turn);
  }

  async #isGood(before, tried) {
    const [best] = (await this.#engine.search(before, SEARCH_LIMIT)) ?? [];
    if (!best || best.moves[0] === tried.move.lan) return Boolean(best);
    const score = finalScore(tried) ?? (await this.#engine.search(tried, SEARCH_LIMIT))?.[0].score;
    return chancesLost(before.turn, best.score, score) < TOLERANCE;
  }

  async #reveal() {
    const [step, before] = [++this.#step, this.position];
    const [best] = (await this.#engine.search(before, SEARCH_LIMIT)) ?? [];
    if (!best || step !== this.#step) return;
    const [{ move }] = preview(before, best.moves.slice(0, 1));
    this.#page.show(before, before.turn);
    this.#page.board.point(move);
    this.#say(gettext("%(move)s was best", { move: shownMove(move.san) }), "", { solved: true });
  }

  #present(place) {
    this.#place = place;
    this.#step++;
    const mistake = this.#mistakes[place];
    this.#showCard(Boolean(mistake));
    if (mistake) {
      this.#page.goTo(mistake.parent);
      setText(
        byId("retry-count"),
        gettext("%(number)s of %(total)s", { number: place + 1, total: this.#mistakes.length }),
      );
      const played = `${numberOf(mistake)} ${shownMove(mistake.move.san)}`;
      this.#say(gettext("Find a better move"), PLAYED[mistakeOf(mistake).name](played));
    }
    this.#page.redraw();
  }

  #showCard(isShown) {
    byId("retry").hidden = !isShown;
    byId("main").classList.toggle("retrying", isShown);
  }

  #say(headline, detail, { solved = false } = {}) {
    const isLast = this.#place === this.#mistakes.length - 1;
    setText(byId("retry-headline"), headline);
    setText(byId("retry-detail"), detail || "\u00a0");
    setText(
      byId("retry-next"),
      solved ? (isLast ? gettext("Finish") : gettext("Next")) : gettext("Skip"),
    );
    byId("retry-next").classList.toggle("primary", solved);
    byId("retry-show").disabled = solved;
    announce(`${headline}. ${detail}`);
  }
}
