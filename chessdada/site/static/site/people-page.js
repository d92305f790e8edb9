// Runs the profile and the list of members: the Invite and Block buttons.

import { blocked, invite, onBlocksChange, setBlocked } from "../lobby/player-actions.js";
import { nameElement } from "../players/shown-names.js";
import { byId, el, fill } from "../web/dom.js";
import { gettext } from "../web/words.js";

for (const button of document.querySelectorAll("[data-invite]")) {
  button.onclick = () => invite({ name: button.dataset.invite, bot: "bot" in button.dataset });
}

onBlocksChange(() => {
  for (const button of document.querySelectorAll("[data-block]")) {
    const name = button.dataset.block;
    button.disabled = false;
    button.textContent = blocked.has(name) ? gettext("Unblock") : gettext("Block");
    button.onclick = () => setBlocked(name, !blocked.has(name));
  }
  if (!byId("blocked")) return;
  const unblock = (name) =>
    el(
      "button",
      { class: "small", click: () => setBlocked(name, false) },
      el("span", {}, gettext("Unblock %(name)s", { name: nameElement(name) })),
    );
  fill(byId("blocked"), [...blocked].map(unblock));
});
