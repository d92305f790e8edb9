// Takes a list of games from a file, or from a paste into one of the rows.

import { pageData, setText } from "../../web/dom.js";
import { gettext } from "../../web/words.js";
import { ask } from "./api.js";
import { showFieldError } from "./field-errors.js";

const { maxBytes } = pageData("calculator-rules");
const FILE_TOO_LARGE = {
  message: gettext("This file is too large for a list of games. Save it as CSV."),
};

/** Lets a form take its games from an uploaded file, or from a table pasted into a row. */
export function acceptLists(form) {
  const chooser = form.element.querySelector("[type=file]");
  const guess = form.element.querySelector(".guess");
  const box = form.element.elements.text;
  box.addEventListener("input", () => setText(guess, ""));
  // Whatever replaces the whole text is another list, with columns of its own.
  box.addEventListener("beforeinput", () => {
    if (box.selectionEnd - box.selectionStart === box.value.length) form.layout.reset();
  });
  // Until the file has been read, the question is unchanged.
  chooser.addEventListener("input", (event) => event.stopPropagation());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (!file) return;
    try {
      if (file.size > maxBytes) throw FILE_TOO_LARGE;
      const { text, encoding, guessed } = await ask("file", file);
      form.useText(text);
      if (guessed)
        setText(
          guess,
          gettext(
            "The file’s encoding was guessed to be %(encoding)s. If a score looks wrong, save the file as CSV in UTF-8.",
            { encoding },
          ),
        );
    } catch ({ message }) {
      showFieldError(form, { message, field: "text", wrong: true });
    }
    chooser.value = "";
  });

  form.rows.list.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    const typed = form.rows.games.map(({ opponent, score }) => `${opponent}\t${score}\n`);
    form.useText(typed.join("") + text);
  });
}
