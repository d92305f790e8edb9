// Keeps a tournament's part of a page up to date, sends its buttons without leaving the page, and
// runs its countdowns. The server draws it, and this fetches it again whenever the tournament changes.

import { socket } from "../live/connection.js";
import { ask } from "../web/dialog.js";
import { byId, el, setText } from "../web/dom.js";
import { toast } from "../web/toast.js";
import { gettext } from "../web/words.js";
import { updateRegions } from "./regions.js";
import { addressOfRoundShown, keepingBoardsStill } from "./still-boards.js";

const RETRY_MS = 2000;
// Who is online is no change to the tournament, so the page also looks by itself.
const LOOK_EVERY_MS = 15_000;
// Every follower fetches the page, so a large tournament's is fetched less often.
const PAUSE_PER_PLAYER_MS = 20;

const form = byId("do");
const { source, game } = form.dataset; // Only a game's page has these.
const deadlines = new WeakMap();
const tapsOnTheirWay = new Map(); // The latest result that was tapped, by its board's path.
let requests = Promise.resolve(); // They go one at a time, so an older page never wins.
let players = 0;
let isStale = false;
let isRefreshing = false;

function inTurn(request) {
  requests = requests.then(request, request);
  return requests;
}

/**
 * Fetches the page and shows it. With a `body`, it posts that to a button's URL, which redirects to
 * the page.
 */
async function load(url, body) {
  const response = await fetch(url, body && { method: "POST", body });
  if (response.status >= 500 || response.status === 429) throw new Error("The server is busy.");
  const copy = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!copy.getElementById("do")) {
    if (!game) location.assign(response.url);
    return;
  }
  const said = copy.getElementById("said");
  if (said?.textContent.trim()) toast(said.textContent.trim());
  const isDone = body && !said.querySelector(".bad");
  if (isDone) {
    form.reset();
    if (!game) history.replaceState(null, "", response.url); // It leaves a round that is now over.
  }
  const isUpdated = keepingBoardsStill(copy, () => updateRegions(copy, { keepsInput: !isDone }));
  isStale ||= !isUpdated;
}

async function refresh() {
  isStale = true;
  if (isRefreshing) return;
  isRefreshing = true;
  while (isStale && !document.hidden) {
    isStale = false;
    let pause = players * PAUSE_PER_PLAYER_MS;
    await inTurn(() => load(game ? `${source}?game=${game}` : addressOfRoundShown())).catch(() => {
      [isStale, pause] = [true, RETRY_MS];
    });
    await new Promise((resolve) => setTimeout(resolve, Math.max(pause, 250)));
  }
  isRefreshing = false;
}

async function press(event) {
  event.preventDefault();
  const button = event.submitter;
  if (button.hasAttribute("aria-busy")) return;
  const body = new URLSearchParams(new FormData(form));
  if (button.name) body.set(button.name, button.value);
  body.set("page_query", location.search.slice(1));
  if (game) body.set("page_game", game);
  const [label, question] = [button.textContent, button.dataset.asks];
  if (
    question &&
    !(await ask(gettext("%(action)s?", { action: label.trim() }), el("p", {}, question), {
      yes: [label, "primary"],
    }))
  )
    return;
  button.setAttribute("aria-busy", "true");
  const url = new URL(button.formAction);
  if (button.name === "result") {
    // A second tap replaces the first, although the page does not show the first yet.
    const earlier = tapsOnTheirWay.get(url.pathname);
    if (earlier) url.searchParams.set("shown_result", earlier.value);
    tapsOnTheirWay.set(url.pathname, button);
  }
  await inTurn(() => load(url, body)).catch(() =>
    toast(gettext("The server could not be reached. Please try again.")),
  );
  if (tapsOnTheirWay.get(url.pathname) === button) tapsOnTheirWay.delete(url.pathname);
  button.removeAttribute("aria-busy");
}

function runCountdowns() {
  for (const timer of document.querySelectorAll("[data-left]")) {
    if (!deadlines.has(timer)) deadlines.set(timer, performance.now() + Number(timer.dataset.left));
    const seconds = Math.max(0, Math.ceil((deadlines.get(timer) - performance.now()) / 1000));
    setText(timer, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
}

/** Starts to fetch the tournament's part again whenever it changes. */
export function follow() {
  const join = () => socket.send("tournament.join", { tournament: form.dataset.tournament });
  socket.on("hello", join);
  join();
  for (const type of ["tournament.state", "tournament.diff"]) {
    socket.on(type, ({ tournament }) => {
      players = tournament.players;
      refresh();
    });
  }
  document.addEventListener("visibilitychange", refresh);
  setInterval(runCountdowns, 250);
  setInterval(refresh, LOOK_EVERY_MS);
}

form.addEventListener("submit", press);
