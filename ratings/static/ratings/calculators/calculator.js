// Runs one calculator. It asks the server whenever its form changes, and shows only the latest
// answer.

import { el, fill, saveFile } from "../../web/dom.js";
import { toastRefusal } from "../../web/toast.js";
import { gettext } from "../../web/words.js";
import { ask, askForFile } from "./api.js";
import { clearFieldError, showFieldError } from "./field-errors.js";
import { Form } from "./form.js";
import { acceptLists } from "./lists.js";

const TYPING_DELAY_MS = 200;
const WRONG = gettext("Correct the marked field to see the answer.");

export class Calculator {
  summary = "";
  #request = new AbortController();
  #typingTimer;

  /**
   * Wires up the calculator in `section`. `answer(question, signal)` resolves with a summary and
   * the elements that show the working. `edited` is called after the form changes, and `answered`
   * after each result is shown.
   */
  constructor(section, answer, { edited, answered }) {
    Object.assign(this, { section, answer, answered });
    this.name = section.dataset.calculator;
    this.form = new Form(section.querySelector("form"));
    this.card = section.querySelector(".answer");
    this.form.element.addEventListener("input", () => {
      this.#cancelRequest();
      this.#typingTimer = setTimeout(() => {
        edited();
        this.ask();
      }, TYPING_DELAY_MS);
    });
    this.form.element.addEventListener("submit", (event) => event.preventDefault());
    section.querySelector(".download")?.addEventListener("click", () => this.#download());
    if (this.form.rows) acceptLists(this.form);
  }

  /** Asks for an answer only if the form is filled in, so that a fresh form shows no error. */
  start() {
    const { games, ...others } = this.form.question;
    if (games?.length !== 0 && !Object.values(others).includes(null)) this.ask();
  }

  async ask() {
    const { signal } = this.#cancelRequest();
    try {
      const { question } = this.form;
      if (question.text) await this.#showLayout(question.text, signal);
      if (signal.aborted) return;
      const { summary, figures } = await this.answer(question, signal);
      if (signal.aborted) return;
      clearFieldError(this.form);
      this.#show("answered", summary, figures);
    } catch (refusal) {
      if (signal.aborted) return;
      const fieldState = showFieldError(this.form, refusal);
      if (!fieldState) this.#show("failed", "", this.#retryNotice(refusal.message));
      else if (fieldState === "wrong") this.#showAdvice(WRONG);
      else if (refusal.item === undefined) this.#show("empty", "", []);
      else this.#showAdvice(this.#unfinishedRow(refusal));
    }
  }

  #unfinishedRow({ item, field }) {
    const row = this.form.rows.numberOf(item);
    return field === "score"
      ? gettext("Row %(row)s has no result yet.", { row })
      : gettext("Row %(row)s has no opponent’s rating yet.", { row });
  }

  #showAdvice(text) {
    this.#show("failed", text, el("p", { class: "empty" }, text));
  }

  async #showLayout(text, signal) {
    const { layout } = this.form;
    const reading = await ask("list", { text, ...layout.chosen }, signal);
    if (!signal.aborted) layout.show(reading);
  }

  /** Cancels any request that is waiting or under way, and returns the controller for the next. */
  #cancelRequest() {
    clearTimeout(this.#typingTimer);
    this.#request.abort();
    this.#request = new AbortController();
    this.card.ariaBusy = "true";
    return this.#request;
  }

  #show(state, summary, figures) {
    this.card.ariaBusy = "false";
    this.card.dataset.state = state;
    fill(this.card.querySelector(".figures"), figures);
    this.summary = summary;
    this.answered();
  }

  #retryNotice(message) {
    const again = el("button", { type: "button", click: () => this.ask() }, gettext("Try again"));
    return el("p", { class: "notice bad row spread", role: "alert" }, message, again);
  }

  async #download() {
    try {
      const file = await askForFile(`${this.name}.csv`, this.form.question);
      saveFile(file, `${this.name}.csv`);
    } catch (refusal) {
      toastRefusal(refusal);
    }
  }
}
