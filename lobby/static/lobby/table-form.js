// Runs the form with which a player opens a table on their own terms.

import { byId } from "../web/dom.js";

const NUMBERS = ["minutes", "seconds", "increment", "min_rating", "max_rating"];

const form = byId("custom");
const fields = form.elements;
const menu = byId("preset");

/** Reads a time control from the data attributes of a preset's button or option. */
export function termsOf({ dataset }) {
  return { initial: Number(dataset.initial), increment: Number(dataset.increment) };
}

function readOffer() {
  const [minutes, seconds, increment, min_rating, max_rating] = NUMBERS.map((name) =>
    fields[name].value === "" ? null : Number(fields[name].value),
  );
  return {
    initial: Math.round(minutes * 60 + seconds),
    increment: increment ?? 0,
    color: fields.color.value,
    min_rating,
    max_rating,
    private: fields.private.checked,
    fen: fields.fen.value || null,
  };
}

function showTime({ initial, increment }) {
  fields.minutes.value = Math.floor(initial / 60);
  fields.seconds.value = initial % 60;
  fields.increment.value = increment;
}

/** Has the menu name the preset that the fields hold, or else "Custom", which is its first option. */
function matchMenu() {
  const { initial, increment } = readOffer();
  const found = [...menu.options]
    .map(termsOf)
    .findIndex((terms) => terms.initial === initial && terms.increment === increment);
  menu.selectedIndex = Math.max(0, found);
}

/** Opens the form with an offer's terms in it, so that a refused one can be corrected. */
export function showOffer(offer) {
  form.closest("details").open = true;
  showTime(offer);
  for (const name of ["color", "min_rating", "max_rating"]) fields[name].value = offer[name] ?? "";
  fields.private.checked = offer.private;
  matchMenu();
}

/** Wires up the form, and calls `submit` with the offer whenever it is sent. */
export function setUpTableForm(submit) {
  menu.onchange = () => showTime(termsOf(menu.selectedOptions[0]));
  form.oninput = ({ target }) => target === menu || matchMenu();
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(readOffer());
  };
}
