// Carries a visitor's click through becoming a guest or signing in, so that they need not repeat
// it.

import { socket } from "../live/connection.js";
import { signedIn } from "../players/signed-in.js";
import { byId } from "../web/dom.js";
import { tabStorage } from "../web/storage.js";

const keyOf = (path, name) => `intent ${path} ${name}`;

/** Has the page at `path` call its action `name` with `what`, when this tab next opens it. */
export function leaveIntent(path, name, what) {
  tabStorage.set(keyOf(path, name), { what });
}

/**
 * Wraps an action that needs a connected player. A visitor who calls the wrapper is first made a
 * guest or sent to sign in, and `act` runs once they are back and connected. Its one argument is
 * stored under `name` meanwhile, so it must survive JSON.
 */
export function asPlayer(name, act) {
  const key = keyOf(location.pathname, name);
  const signIn = byId("sign-in-first");
  const mayPlay = signedIn && !signIn;
  let intent = mayPlay ? tabStorage.get(key) : null;
  tabStorage.set(key, null);
  socket.on("hello", () => {
    if (intent) act(intent.what);
    intent = null;
  });
  return (what) => {
    if (!mayPlay) {
      leaveIntent(location.pathname, name, what);
      if (signIn) location.assign(signIn.href);
      else document.querySelector("form[action='/guest'] button").click();
    } else if (socket.connected) {
      act(what);
    } else {
      intent = { what };
    }
  };
}
