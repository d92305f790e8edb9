// Lets a visitor's first click make them a guest and then do what they clicked for.

import { tabMemory } from "../site/memory.js";
import { signedIn, socket } from "../site/page.js";

/** Returns a function that runs `act`, across a new page load if a guest must be made first. */
export function asPlayer(name, act) {
  const key = `intent ${location.pathname} ${name}`;
  let intent = signedIn ? tabMemory.get(key) : null;
  tabMemory.set(key, null);
  socket.on("hello", () => {
    if (intent) act(intent.what);
    intent = null;
  });
  return (what) => {
    if (!signedIn) {
      tabMemory.set(key, { what });
      document.querySelector("form[action='/guest']").submit();
    } else if (socket.connected) {
      act(what);
    } else {
      intent = { what };
    }
  };
}
