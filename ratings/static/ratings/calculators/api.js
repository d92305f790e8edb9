// Calls the calculators' routes. A failure is thrown as `{ message, field?, item? }`.

const UNREACHABLE = { message: "The server did not answer. Check your connection, and try again." };

/** Posts a file or a JSON value to a route, and resolves with the response. */
export async function post(route, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`/api/v1/calculators/${route}`, { ...request, signal }).catch(() =>
    Promise.reject(UNREACHABLE),
  );
  if (!response.ok) throw await response.json().catch(() => UNREACHABLE);
  return response;
}

/** Posts to a route, and resolves with the parsed JSON of its answer. */
export async function ask(route, body, signal) {
  const response = await post(route, body, signal);
  return response.json().catch(() => Promise.reject(UNREACHABLE));
}
