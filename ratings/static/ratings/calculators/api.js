// Calls the calculators' routes. A failure is thrown as `{ message, field?, item? }`.

import { gettext } from "../../web/words.js";

const TIMEOUT_MS = 15_000;
const UNREACHABLE = {
  message: gettext("The server did not answer. Check your connection, and try again."),
};

/**
 * Posts a file or a JSON value to a route, and resolves with the answer as "json" or as a "blob".
 * It gives up when `signal` is aborted, or if the whole answer has not come in time.
 */
async function post(route, body, kind, signal) {
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, TIMEOUT_MS);
  signal?.addEventListener("abort", abort);
  let [response, answer] = [];
  try {
    response = await fetch(`/api/v1/calculators/${route}`, {
      method: "POST",
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: request.signal,
    });
    answer = await response[response.ok ? kind : "json"]();
  } catch {
    throw UNREACHABLE;
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw answer;
  return answer;
}

/** Posts to a route, and resolves with the parsed JSON of its answer. */
export function ask(route, body, signal) {
  return post(route, body, "json", signal);
}

/** Posts to a route, and resolves with its answer as a blob. */
export function askForFile(route, body) {
  return post(route, body, "blob");
}
