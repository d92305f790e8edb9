// Keeps an organiser's boards where they are while the page changes, since the next tap may already
// be aimed at one of them.

const ABOVE_THE_BOARDS = "#heading, .tasks";

const boardsIn = (page) => page.querySelector("#view[data-takes-taps] #boards");

/** Returns this page's address. Where all rounds are open, it names the round that is shown. */
export function addressOfRoundShown() {
  const url = new URL(location.href);
  const round = boardsIn(document)?.dataset.openRound;
  if (round) url.searchParams.set("round", round);
  return url;
}

/** Runs `update`, which shows the newer page `copy`, and returns what it returns. */
export function keepingBoardsStill(copy, update) {
  const [before, after] = [boardsIn(document), boardsIn(copy)];
  const isSameRound = before && before.dataset.round === after?.dataset.round;
  // What is above may not shrink, because a page that is at its top cannot scroll up to make up for it.
  for (const part of document.querySelectorAll(ABOVE_THE_BOARDS)) {
    part.style.minHeight = isSameRound ? `${part.getBoundingClientRect().height}px` : "";
  }
  const top = before?.getBoundingClientRect().top;
  const result = update();
  if (isSameRound && top < innerHeight) {
    scrollBy(0, boardsIn(document).getBoundingClientRect().top - top);
  }
  return result;
}
