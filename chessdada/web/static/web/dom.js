// Builds elements from values, so that no text is ever parsed as markup.

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Replaces an element's children. One that is `false` or null is left out. */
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

/** Reads what a template wrote with `json_script`. */
export function pageData(id) {
  return JSON.parse(byId(id).textContent);
}

/** Keeps a list's rows in step with items. An unchanged row stays put, and so keeps its focus. */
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
