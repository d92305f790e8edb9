// One calculator on the page: it asks as its form changes, and shows only the latest answer.

import { el, fill, saveFile } from "../../web/dom.js";
import { complain } from "../../web/toast.js";
import { post } from "./api.js";
import { clearFault, showFault } from "./field-errors.js";
import { Form } from "./form.js";
import { acceptLists } from "./lists.js";

const PAUSE = 200;
const WRONG = "Correct the marked field to see the answer.";

export class Calculator {
  summary = "";
  #asking = new AbortController();
  #pause;

  /** `answer(question, signal)` resolves to a summary and the elements that show the working. */
  constructor(section, answer, { edited, answered }) {
    Object.assign(this, { section, answer, answered });
    this.name = section.dataset.calculator;
    this.form = new Form(section.querySelector("form"));
    this.card = section.querySelector(".answer");
    this.form.element.addEventListener("input", () => {
      this.#forget();
      this.#pause = setTimeout(() => {
        edited();
        this.ask();
      }, PAUSE);
    });
    this.form.element.addEventListener("submit", (event) => event.preventDefault());
    section.querySelector(".download")?.addEventListener("click", () => this.#download());
    if (this.form.rows) acceptLists(this.form);
  }

  /** A form that nobody has filled in yet is not worth a refusal. */
  start() {
    const { games, ...others } = this.form.question;
    if (games?.length !== 0 && !Object.values(others).includes(null)) this.ask();
  }

  async ask() {
    const { signal } = this.#forget();
    try {
      const { summary, figures } = await this.answer(this.form.question, signal);
      if (signal.aborted) return;
      clearFault(this.form);
      this.#show("answered", summary, figures);
    } catch (refusal) {
      if (signal.aborted) return;
      const fault = showFault(this.form, refusal);
      if (!fault) this.#show("failed", "", this.#retry(refusal.message));
      else if (fault === "blank") this.#show("empty", "", []);
      else this.#show("failed", WRONG, el("p", { class: "empty" }, WRONG));
    }
  }

  /** Gives up any question that is waiting or under way, since the form no longer asks it. */
  #forget() {
    clearTimeout(this.#pause);
    this.#asking.abort();
    this.#asking = new AbortController();
    this.card.ariaBusy = "true";
    return this.#asking;
  }

  #show(state, summary, figures) {
    this.card.ariaBusy = "false";
    this.card.dataset.state = state;
    fill(this.card.querySelector(".figures"), figures);
    this.summary = summary;
    this.answered();
  }

  #retry(message) {
    const again = el("button", { type: "button", click: () => this.ask() }, "Try again");
    return el("p", { class: "notice bad row spread", role: "alert" }, message, again);
  }

  async #download() {
    try {
      const file = await (await post(`${this.name}.csv`, this.form.question)).blob();
      saveFile(file, `${this.name}.csv`);
    } catch (refusal) {
      complain(refusal);
    }
  }
}
