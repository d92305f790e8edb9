// Lets a visitor's first click make them a guest, or sign them in, and then do what it was for.

import { socket } from "../live/connection.js";
import { signedIn } from "../players/signed-in.js";
import { byId } from "../web/dom.js";
import { tabStorage } from "../web/storage.js";

/** Returns a function that runs `act`, across page loads if they must become a player first. */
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
