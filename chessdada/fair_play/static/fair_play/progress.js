// Draws the part of a page about engine use afresh, for as long as games wait for the engine.

import { byId } from "../web/dom.js";
import { refresher } from "../web/refresher.js";

const EVERY_MS = 2000;
const refresh = refresher("engine-use", location.pathname + location.search);

while (byId("engine-use").hasAttribute("data-waiting")) {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  if (!document.hidden) await refresh();
}
