// Calls the site's HTTP API as the signed-in player.

const UNREACHED = { code: "offline", message: "That did not reach the server. Try again." };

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
