// Runs the account page, where a player copies a new API token.

import { copyField } from "../web/clipboard.js";
import { byId } from "../web/dom.js";
import { gettext } from "../web/words.js";

if (byId("secret")) {
  byId("secret").select();
  byId("copy").onclick = () => copyField(byId("secret"), gettext("The token has been copied."));
  // Without this, a reload would offer to send the form again.
  history.replaceState(null, "", location.href);
}
