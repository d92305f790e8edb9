// Keeps the end of the page reachable under the banners, which float over its foot.

import { byId } from "../web/dom.js";

/** Pads the page's end by the banners' height. It never shrinks, since that could scroll the page. */
export function makeRoomForBanners() {
  let tallest = 0;
  new ResizeObserver(([{ contentRect }]) => {
    tallest = Math.max(tallest, contentRect.height);
    document.body.style.paddingBottom = `${tallest}px`;
  }).observe(byId("seat"));
}
