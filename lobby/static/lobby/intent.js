// Carries a visitor's click through becoming a guest or signing in, so that they need not repeat
// it.

import { socket } from "../live/connection.js";
import { signedIn } from "../players/signed-in.js";
import { byId } from "../web/dom.js";
import { tabStorage } from "../web/storage.js";

/**
 * Wraps an action that needs a connected player. A visitor who calls the wrapper is first made a
 * guest or sent to sign in, and `act` runs once they are back and connected. Its one argument is
 * stored under `name` meanwhile, so it must survive JSON.
 */
export function asPlayer(name, act) {
  const key = `intent ${location.pathname} ${name}`;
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
      tabStorage.set(key, { what });
      if (signIn) location.assign(signIn.href);
      else document.querySelector("form[action='/guest']").submit();
    } else if (socket.connected) {
      act(what);
    } else {
      intent = { what };
    }
  };
}
