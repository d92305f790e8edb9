// Shows a projector's long lists a screenful at a time, and turns their pages.

import { gettext } from "../web/words.js";

const TURN_EVERY_MS = 8000;
const TYPE_SIZES = ["100%", "88%", "76%"]; // A list is made smaller before it is given pages.

let turns = 0;

function showPage(list) {
  const items = [...list.children];
  const card = list.closest("section");
  const isOffScreen = () => card.getBoundingClientRect().bottom + scrollY > innerHeight;
  const show = (first, size) => {
    items.forEach((item, at) => {
      item.hidden = at < first || at >= first + size;
    });
  };
  const heading = card.querySelector("h2");
  delete heading.dataset.page;
  show(0, items.length);
  // On a narrow screen the lists are one above the other, and are scrolled as usual.
  for (const size of TYPE_SIZES) {
    card.style.fontSize = size;
    if (innerWidth < innerHeight || !isOffScreen()) return;
  }
  let [fits, tooMany] = [1, items.length];
  while (tooMany - fits > 1) {
    const size = Math.floor((fits + tooMany) / 2);
    show(0, size);
    if (isOffScreen()) tooMany = size;
    else fits = size;
  }
  const pages = Math.ceil(items.length / fits);
  const size = Math.ceil(items.length / pages);
  show((turns % pages) * size, size);
  heading.dataset.page = gettext("page %(page)s of %(pages)s", {
    page: (turns % pages) + 1,
    pages,
  });
}

function showPages() {
  for (const list of document.querySelectorAll(".projected ol")) showPage(list);
}

document.addEventListener("regions-updated", showPages);
addEventListener("resize", showPages);
setInterval(() => {
  turns += 1;
  showPages();
}, TURN_EVERY_MS);
showPages();
