// Runs the calculators' page, which shows one at a time and keeps its inputs in the address. They
// go after the `#`, so that no list is too long for a proxy, and no name reaches a log.
// The inputs of the calculators that are not shown are kept in the history entry's state, which
// outlasts a reload but is no part of a link.

import { copy } from "../../web/clipboard.js";
import { byId, el, setText } from "../../web/dom.js";
import { toast } from "../../web/toast.js";
import { gettext } from "../../web/words.js";
import { ANSWERS } from "./answers.js";
import { Calculator } from "./calculator.js";

const tabs = [...document.querySelectorAll("[data-tab]")];
const calculators = [...document.querySelectorAll("[data-calculator]")].map(
  (section) =>
    new Calculator(section, ANSWERS[section.dataset.calculator], {
      edited: writeAddress,
      answered: summarize,
    }),
);
let shown;

function named(name) {
  return calculators.find((calculator) => calculator.name === name);
}

function show(calculator) {
  shown = calculator;
  for (const each of calculators) each.section.hidden = each !== shown;
  for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.tab === shown.name);
  summarize();
}

function summarize() {
  setText(byId("summary"), shown.summary);
}

function shownAddress() {
  return new URLSearchParams([["calculator", shown.name], ...shown.form.address]);
}

function keepInputs(address) {
  const inputs = Object.fromEntries(calculators.map(({ name, form }) => [name, form.allInputs]));
  history.replaceState({ inputs }, "", address);
}

function writeAddress() {
  keepInputs(`#${shownAddress()}`.replace(/%3A|%2C/g, decodeURIComponent));
}

/** Fills every form as it was before the page was reloaded or left. */
function restoreInputs() {
  for (const [name, pairs] of Object.entries(history.state?.inputs ?? {})) {
    if (named(name)) named(name).form.address = new URLSearchParams(pairs);
  }
}

/**
 * Shows the calculator that the address names, with its inputs. An address that names none, such as
 * the skip link's, leaves the page as it is.
 */
function readAddress() {
  const pairs = new URLSearchParams(location.hash.slice(1));
  const calculator = named(pairs.get("calculator"));
  if (!calculator && shown) return;
  show(calculator ?? calculators[0]);
  if ([...pairs].length < 2) return shown.start();
  // The form may already agree, and hold more: a list that was pasted before rows were chosen.
  if (String(shownAddress()) !== String(pairs)) shown.form.address = pairs;
  shown.ask();
}

async function copyAddress({ target }) {
  writeAddress();
  const field = el("input", { class: "offstage", value: location.href });
  target.after(field);
  const copied = await copy(field);
  field.remove();
  target.focus();
  toast(
    copied
      ? gettext("The link has been copied. It opens with these numbers filled in.")
      : gettext("Copy this page’s address to share the result."),
  );
}

for (const tab of tabs) {
  tab.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    show(named(tab.dataset.tab));
    writeAddress();
    shown.start();
  };
}
for (const button of document.querySelectorAll(".share")) button.onclick = copyAddress;
addEventListener("hashchange", () => {
  readAddress();
  keepInputs(location.href); // A link within the page starts a history entry that has no state.
});
restoreInputs();
readAddress();
