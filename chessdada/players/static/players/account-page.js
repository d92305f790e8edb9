// The account page: copying a new token.

import "../site/page.js";
import { copyField } from "../site/clipboard.js";
import { byId } from "../site/dom.js";

if (byId("secret")) {
  byId("secret").select();
  byId("copy").onclick = () => copyField(byId("secret"), "token");
  // Or a reload would offer to send the form again.
  history.replaceState(null, "", location.href);
}
