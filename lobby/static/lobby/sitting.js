// Sits down at a table, and keeps trying while its host is not connected.

import { socket } from "../site/page.js";

const RETRY = 1500;
const WORTH_RETRYING = ["host_away", "offline", "unavailable"];

let attempt = 0;

export function stopSitting() {
  attempt++;
}

/** Calls `whileWaiting` with each refusal that will be retried, and rejects with any other. */
export async function sit(table, whileWaiting) {
  const mine = ++attempt;
  while (mine === attempt) {
    try {
      return await socket.request("table.sit", { table });
    } catch (refusal) {
      if (!WORTH_RETRYING.includes(refusal.code)) throw refusal;
      if (mine === attempt) whileWaiting(refusal);
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}
