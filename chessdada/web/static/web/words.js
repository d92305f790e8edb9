// Translates text for people, as `chessdada/words.py` does on the server.
//
// The page loads its language's catalogue before any module. `ops/script_catalogues.py` writes it.

const { language = "en", messages = {}, plural = (n) => n !== 1 } = globalThis.catalogue ?? {};

/** The locale for `Intl`. The site's English is British, and puts the day before the month. */
export const LOCALE = language === "en" ? "en-GB" : language;

/**
 * Translates a message and fills in its `%(name)s` placeholders. Write `%%` for a per cent sign.
 * It returns a string, or a `DocumentFragment` if any of the values is a DOM node.
 */
export function gettext(message, values) {
  return filled(messages[message] ?? message, values);
}

/** Translates a message that depends on a number, which is the placeholder `%(count)s`. */
export function ngettext(singular, pluralForm, count, values) {
  const translated = messages[singular]?.[Number(plural(count))];
  return filled(translated || (count === 1 ? singular : pluralForm), { count, ...values });
}

/** Translates a message that has several meanings in English, such as “Draw”. */
export function pgettext(context, message, values) {
  return filled(messages[`${context}\x04${message}`] ?? message, values);
}

/** Returns a list such as “Nbd2 or Nfd2”. */
export function orList(items) {
  if (items.length < 2) return items.join("");
  const others = items.slice(0, -1).join(", ");
  return gettext("%(others)s or %(last)s", { others, last: items.at(-1) });
}

/** Rounds a number, and writes it with the language's decimal separator. */
export function decimal(value, places) {
  return written(value, { minimumFractionDigits: places, maximumFractionDigits: places });
}

/** Writes a share from 0 to 1 as a whole percentage. */
export function percent(share) {
  return written(share, { style: "percent" });
}

/** Writes a number with no thousands separator, which a rating never has. */
function written(value, options) {
  return value.toLocaleString(LOCALE, { useGrouping: false, ...options });
}

function filled(template, values = {}) {
  const parts = template.split(/%\((\w+)\)s/).map((part, index) => {
    if (index % 2 === 0) return part.replaceAll("%%", "%");
    const value = values[part];
    return typeof value === "number" && !Number.isInteger(value) ? written(value) : value;
  });
  if (!parts.some((part) => part?.nodeType)) return parts.join("");
  const fragment = document.createDocumentFragment();
  fragment.append(...parts);
  return fragment;
}
