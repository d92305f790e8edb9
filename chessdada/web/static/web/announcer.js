// Announces changes to screen readers, and keeps the keyboard focus from being lost.

import { byId, el } from "./dom.js";
import { toast } from "./toast.js";

const MAX_ANNOUNCEMENTS = 5;

/**
 * Has a screen reader say `text`. Each announcement is a new node, so that it does not cut the
 * previous one short, and a repeated text is read again.
 */
export function announce(text) {
  const log = byId("announcer");
  log.append(el("p", {}, text));
  if (log.children.length > MAX_ANNOUNCEMENTS) log.firstChild.remove();
}

/**
 * Moves the focus to the headline if the focused element was hidden or removed. Otherwise, tabbing
 * would start again from the top of the page.
 */
export function keepFocus() {
  if (!document.activeElement?.offsetParent) byId("headline").focus({ preventScroll: true });
}

/** Announces a change that `element` shows, or toasts it if `element` is off the screen. */
export function announceBeside(element, text) {
  const { top, bottom } = element.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) toast(text);
  else announce(text);
}
