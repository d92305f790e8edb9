// Tells a screen reader what has happened.

import { byId, el } from "./dom.js";
import { toast } from "./toast.js";

const ANNOUNCEMENTS_KEPT = 5;

/** Each is a node of its own, so that one does not cut the last short, and a repeat is heard. */
export function announce(text) {
  const log = byId("announcer");
  log.append(el("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
}

/** Moves the focus to the headline if what had it has gone, or it would start from the top. */
export function keepFocus() {
  if (!document.activeElement?.offsetParent) byId("headline").focus({ preventScroll: true });
}

/** For news that `element` shows. If that is off the screen, a toast tells everyone instead. */
export function announceBeside(element, text) {
  const { top, bottom } = element.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) toast(text);
  else announce(text);
}
