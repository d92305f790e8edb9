// Lets a player resize the board by dragging its corner.

import { prefer, preferences, preview } from "../players/preferences.js";

const [SMALLEST, LARGEST] = [50, 100];

/** Has `handle` set the preferred size of `board`. The preferences have a slider for the same. */
export function setUpResizing(handle, board) {
  handle.onpointerdown = (start) => {
    const perPixel = preferences.board_size / board.clientWidth;
    const before = preferences.board_size;
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => {
      const dragged = (clientX - start.clientX + clientY - start.clientY) * 0.75;
      const size = Math.round(before + dragged * perPixel);
      preview({ board_size: Math.min(LARGEST, Math.max(SMALLEST, size)) });
    };
  };
  handle.onlostpointercapture = () => {
    handle.onpointermove = null;
    prefer({ board_size: preferences.board_size });
  };
}
