// Stands in for `practice/practice-page.js`, which needs a page. Work is kept in memory.

import { PlayerStore } from "../web/storage.js";

export const setup = { player: 1, level: 1200 };

export function workStore(name, _what, { defaults }) {
  const values = new Map();
  return new PlayerStore(name, setup.player, { defaults, storage: values });
}
