// Sends what is typed or chosen in a chat. A line is either sent, or left where its writer sees it.

import { socket } from "../live/connection.js";
import { byId } from "../web/dom.js";
import { toast } from "../web/toast.js";
import { gettext } from "../web/words.js";

/** Says that a line was not sent. It quotes `text`, if that cannot go back into its field. */
function notSent(text, isInDoubt) {
  if (text) {
    return isInDoubt
      ? gettext("“%(text)s” may not have been sent.", { text })
      : gettext("“%(text)s” was not sent.", { text });
  }
  return isInDoubt
    ? gettext("Your message may not have been sent.")
    : gettext("Your message was not sent.");
}

/** Wires up the chat's forms for `where`, which is `{room}` or `{game}`. */
export function setUpChatForms(forms, where) {
  let waiting = null; // The field whose line is to be sent once there is a connection.

  function setWaiting(field) {
    waiting = field;
    byId("chat-waiting").hidden = !field;
  }

  function send(field) {
    const text = field.value;
    if (!text.trim()) return;
    setWaiting(socket.connected ? null : field);
    if (waiting) return;
    field.value = "";
    socket.request("chat.say", { ...where, text }).catch(({ code, message }) => {
      // The server may have stored a line whose answer was lost, so it is not sent again unasked.
      toast(`${notSent(field.value && text, code === "offline")} ${message}`);
      field.value ||= text;
    });
  }

  for (const form of forms) {
    const field = form.elements.text;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      send(field);
    });
    field.addEventListener("input", () => setWaiting(null)); // A half-edited line must not go.
    // The page draws the controls disabled. Before this script, sending would only reload the page.
    for (const control of form.elements) control.disabled = false;
  }
  // The page's other listeners first join the room or the game, so that the line is heard back.
  socket.on("hello", () => queueMicrotask(() => waiting && send(waiting)));
}
