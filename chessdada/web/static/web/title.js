// Owns the tab's title, through which a hidden tab calls its player back.

const usual = document.title;
let state = null;
let call = null;

function draw() {
  if (call) document.title = `${call} · ${usual.split(" · ").at(-1)}`;
  else document.title = state ? `${state} · ${usual}` : usual;
}

/** Says how this page stands, such as whose move it is. A falsy `text` says nothing. */
export function showInTitle(text) {
  state = text;
  draw();
}

/** News for a hidden tab. It outranks the page's own state until the tab is looked at. */
export function beckon(news) {
  if (document.hidden) call = news;
  draw();
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) call = null;
  draw();
});
