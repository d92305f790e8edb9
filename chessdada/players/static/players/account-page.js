// The account page: copying a new token.

import { copyField } from "../web/clipboard.js";
import { byId } from "../web/dom.js";

if (byId("secret")) {
  byId("secret").select();
  byId("copy").onclick = () => copyField(byId("secret"), "token");
  // Or a reload would offer to send the form again.
  history.replaceState(null, "", location.href);
}
