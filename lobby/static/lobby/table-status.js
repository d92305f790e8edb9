// Follows what becomes of a waiting table: whether it closes, and whether its invitee is online.

import { socket } from "../live/connection.js";

/** Asks the server for a table's `table.status` messages. A new connection must ask again. */
export function watchTable(table) {
  // A refusal means an outage, which ends with a new connection.
  socket.request("table.watch", { table }).catch(() => {});
}
