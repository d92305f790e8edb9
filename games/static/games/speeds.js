// Names the speeds of games.

import { pgettext } from "../web/words.js";

export const SPEED_NAMES = {
  bullet: pgettext("speed", "bullet"),
  blitz: pgettext("speed", "blitz"),
  rapid: pgettext("speed", "rapid"),
  classical: pgettext("speed", "classical"),
  daily: pgettext("speed", "daily"),
};
