// Highlights the shown move in a list of moves, and keeps it in view.

/** Returns a function that marks one of the buttons in `list`, or none. */
export function currentMoveMarker(list) {
  let current = null;

  // This avoids `scrollIntoView`, which on a phone would scroll the board out of view.
  function scrollToCurrent() {
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
    list.scrollLeft = current ? current.offsetLeft - list.clientWidth / 2 : 0;
  }

  // The list shrinks when a card beside it grows, as it does with the result.
  new ResizeObserver(scrollToCurrent).observe(list);
  return (button) => {
    current?.removeAttribute("aria-current");
    current = button;
    current?.setAttribute("aria-current", "step");
    scrollToCurrent();
  };
}
