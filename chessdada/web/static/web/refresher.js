// Replaces one part of a page with a fresh copy that the server draws.

import { byId } from "./dom.js";

/**
 * Returns a function that fetches `url` and puts its element `id` in place of the page's.
 * The page stays as it is if the request fails, or if a later one has been made meanwhile.
 */
export function refresher(id, url) {
  let latest = 0;
  return async () => {
    const number = ++latest;
    const response = await fetch(url).catch(() => null);
    if (!response?.ok || response.redirected) return;
    const copy = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = copy.getElementById(id);
    if (fresh && number === latest) byId(id).replaceWith(fresh);
  };
}
