// Builds and updates elements from values, so that no text is ever parsed as markup.

/**
 * Creates an HTML element. An attribute that is a function becomes an event listener, and one that
 * is false, null or undefined is left out.
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

/** Creates an SVG element. */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

/** Has the browser download `blob` as a file called `name`. */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Replaces an element's children, leaving out any that is false, null or undefined. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child !== false && child != null));
  return element;
}

/** Sets text only when it differs, so that a screen reader does not repeat it. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function byId(id) {
  return document.getElementById(id);
}

/** Returns the value that a template embedded with `json_script`. */
export function pageData(id) {
  return JSON.parse(byId(id).textContent);
}

/**
 * Returns a function that renders an array of items as the children of `list`. The row of an
 * unchanged item is not rebuilt, so it keeps its focus.
 */
export function keyedList(list, render) {
  let rows = new Map();
  return (items) => {
    const keyed = items.map((item) => [JSON.stringify(item), item]);
    const next = new Map(keyed.map(([key, item]) => [key, rows.get(key) ?? render(item)]));
    for (const [key, row] of rows) if (!next.has(key)) row.remove();
    rows = next;
    [...rows.values()].forEach((row, index) => {
      if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    });
  };
}
