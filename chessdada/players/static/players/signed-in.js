// Knows who is signed in, and keeps the page in step with that.

import { socket } from "../live/connection.js";
import { byId, el, fill } from "../web/dom.js";
import { tabStorage } from "../web/storage.js";
import { toast } from "../web/toast.js";
import { gettext } from "../web/words.js";
import { playerName } from "./name.js";
import { learnNames } from "./shown-names.js";

/** The present name of the player for whom the page was rendered, or undefined for a visitor. */
export let myName = document.body.dataset.player;
export const signedIn = myName !== undefined;
const myFullName = document.body.dataset.fullName;
// The server has put the handle after the full name if somebody else has that name too.
const hasNamesake = Boolean(myFullName) && headerName().textContent !== myFullName;
showMyName();

function headerName() {
  return byId("me").querySelector(".name");
}

/** Shares the player's shown name with other modules, and marks what a phone leaves out of it. */
function showMyName() {
  if (!myFullName) return;
  if (hasNamesake) {
    const wide = (text) => el("span", { class: "around-handle" }, text);
    fill(headerName(), [wide(`${myFullName} (`), myName, wide(")")]);
    byId("me").classList.add("namesake");
  }
  learnNames([[myName, headerName().textContent]]);
}

/** Shows the signed-in player's name, band and rating in the page's header. */
export function showMe(player) {
  if (!byId("me")) return;
  fill(byId("me"), playerName(player, myFullName ?? player.name));
  showMyName();
}

/**
 * Reloads the page if the socket belongs to somebody other than the player it was rendered for.
 * That happens when another tab, or an admin, changes who is signed in. After the reload, a player
 * who was signed out is told so.
 */
export function watchSignIn() {
  socket.on("hello", ({ player }) => {
    if (player?.name !== myName) {
      tabStorage.set("signed out", !player);
      location.reload();
    } else if (player) showMe(player);
  });
  socket.on("player.renamed", ({ was, player }) => {
    if (was !== myName) return;
    myName = player.name;
    showMe(player);
  });
  if (tabStorage.get("signed out")) {
    tabStorage.set("signed out", false);
    if (!signedIn && !byId("suspended")) toast(gettext("You have been signed out."));
  }
}
