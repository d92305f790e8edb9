// Holds the viewer's preferences. A player's are stored by the server, and a visitor's in a cookie,
// so that the server can draw a page in the right colours for either.

import { socket } from "../live/connection.js";
import { byId, pageData } from "../web/dom.js";
import { toastRefusal } from "../web/toast.js";
import { signedIn } from "./signed-in.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const DARK_MEDIA = { system: "(prefers-color-scheme: dark)", dark: "all", light: "not all" };

/** The present preferences. Change them with `prefer`. */
export const preferences = pageData("preferences");
const otherTabs = new BroadcastChannel("preferences");
let unsaved = {};

export function onPreferencesChange(listener) {
  document.addEventListener("preferences-changed", () => listener());
}

/** Applies some preferences to this page without storing them, as while a slider is dragged. */
export function preview(changes) {
  Object.assign(preferences, changes);
  const root = document.documentElement;
  Object.assign(root.dataset, { board: preferences.board, pieces: preferences.pieces });
  root.style.setProperty("--board-scale", preferences.board_size / 100);
  if (changes.theme) byId("dark-theme").media = DARK_MEDIA[changes.theme];
  document.dispatchEvent(new Event("preferences-changed"));
}

/** Applies some preferences in every tab, and stores them. */
export function prefer(changes) {
  preview(changes);
  otherTabs.postMessage(changes);
  if (!signedIn) return writeCookie({ ...readCookie(), ...changes }, YEAR_SECONDS);
  Object.assign(unsaved, changes);
  save();
}

function readCookie() {
  const [, text = "{}"] = /(?:^|; )preferences=([^;]*)/.exec(document.cookie) ?? [];
  try {
    return { ...JSON.parse(decodeURIComponent(text)) };
  } catch {
    return {};
  }
}

function writeCookie(choices, seconds) {
  const text = encodeURIComponent(JSON.stringify(choices));
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no Cookie Store
  document.cookie = `preferences=${text}; path=/; max-age=${seconds}; samesite=lax`;
}

/** Sends the server what it lacks. After a lost connection, the next `hello` tries again. */
async function save() {
  const sent = unsaved;
  if (Object.keys(sent).length === 0) return;
  unsaved = {};
  try {
    await socket.request("player.prefer", sent);
    writeCookie({}, 0);
  } catch (refusal) {
    unsaved = { ...sent, ...unsaved };
    if (refusal.code !== "offline") toastRefusal(refusal);
  }
}

/** Applies the preferences, and wires up the buttons that open their panel. Call it once. */
export function setUpPreferences() {
  preview({});
  otherTabs.onmessage = ({ data }) => preview(data);
  socket.on("hello", save);
  // A player takes over what they chose as a visitor, where they have made no choice of their own.
  const fromTheCookie = Object.entries(preferences).filter(([name]) => name in readCookie());
  if (signedIn) unsaved = Object.fromEntries(fromTheCookie);
  for (const button of document.querySelectorAll("[data-preferences]")) {
    button.onclick = async () => (await import("./preferences-panel.js")).openPanel();
  }
}
