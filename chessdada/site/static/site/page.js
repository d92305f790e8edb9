// Wires up what every page has: the connection, the signed-in player and their seat.
// The base template loads this before the page's own module, and no script imports it.

import "../web/time-zone.js";
import { followMyMoveCount } from "../daily/count.js";
import { unlockAudioOnGesture } from "../games/sounds.js";
import { setUpConnectionBanner, socket } from "../live/connection.js";
import { reportWhenAway } from "../lobby/away.js";
import { seat } from "../lobby/seat.js";
import { seatBanner } from "../lobby/seat-banner.js";
import { followNotifications } from "../notifications/bell.js";
import { setUpPreferences } from "../players/preferences.js";
import { myName, showMe, signedIn, watchSignIn } from "../players/signed-in.js";
import { byId } from "../web/dom.js";
import { resumeToast } from "../web/toast.js";
import { makeRoomForBanners } from "./banners.js";
import { setUpMenus } from "./masthead.js";
import { leaveWhenShutOut } from "./members-only.js";
import { upgradeStorage } from "./upgrade-storage.js";

if (signedIn) reportWhenAway();
seat.followServer();
setUpConnectionBanner();
watchSignIn();
setUpPreferences();
unlockAudioOnGesture();
upgradeStorage();
setUpMenus();
followMyMoveCount();
followNotifications();
leaveWhenShutOut();
seatBanner(byId("seat"), seat);
makeRoomForBanners();
resumeToast();

socket.on("lobby.diff", ({ players }) =>
  players.filter(({ name }) => name === myName).forEach(showMe),
);

// A page that the browser restores from its history has missed every message since it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// This event fires after every module script has run, so no message can arrive before the page's
// own module has added its listeners. A page that is live for visitors too starts the socket itself.
// A closed site would refuse a stranger's socket, and that would reload its sign-in page for ever.
if (signedIn && !("keptOut" in document.body.dataset)) {
  document.addEventListener("DOMContentLoaded", () => socket.start());
}
