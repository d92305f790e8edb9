// Marks the lobby's puzzle of the day once the player has finished it.

import { byId } from "../web/dom.js";
import { PlayerStore } from "../web/storage.js";

if (byId("puzzle")) {
  const { day, playerId } = byId("puzzle").dataset;
  const progress = new PlayerStore("puzzles", playerId); // `practice/progress.js` writes it.
  const draw = () => {
    const isDone = progress.get().dayDone === day;
    byId("puzzle-done").hidden = !isDone;
    byId("puzzle-to-do").hidden = isDone;
  };
  progress.watch(draw);
  draw();
}
