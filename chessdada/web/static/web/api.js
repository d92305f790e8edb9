// Calls the site's HTTP API as the signed-in player.

import { gettext } from "./words.js";

const UNREACHED = {
  code: "offline",
  message: gettext("The server could not be reached. Please try again."),
};

/** Resolves with the answer, or rejects with the server's refusal. */
export async function callApi(method, path, body) {
  const headers = {
    "Content-Type": "application/json",
    "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
  };
  const request = fetch(`/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  const response = await request.catch(() => Promise.reject(UNREACHED));
  const answer = await response.json().catch(() => Promise.reject(UNREACHED));
  return response.ok ? answer : Promise.reject(answer);
}
