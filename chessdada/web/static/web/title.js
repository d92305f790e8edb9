// Manages the tab's title, which is how a hidden tab gets the player's attention.

const baseTitle = document.title;
let status = null;
let alertText = null;

function draw() {
  if (alertText) document.title = `${alertText} · ${baseTitle.split(" · ").at(-1)}`;
  else document.title = status ? `${status} · ${baseTitle}` : baseTitle;
}

/** Puts a status, such as whose move it is, in front of the title. A falsy `text` clears it. */
export function showInTitle(text) {
  status = text;
  draw();
}

/**
 * Shows `text` in the title if the tab is hidden. It replaces the status until the tab is shown.
 */
export function alertInTitle(text) {
  if (document.hidden) alertText = text;
  draw();
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) alertText = null;
  draw();
});
