// Draws the small boards of a tournament's games in progress, and follows their moves.

import { socket } from "../live/connection.js";
import { Chess } from "../vendor/chess.js";
import { Chessground } from "../vendor/chessground.js";

/** Maps each game's id to its board's element and Chessground, and its position once it is known. */
const games = new Map();

function draw({ view, position, lastMove }) {
  if (position) view.set({ fen: position.fen(), lastMove });
}

/** Puts the boards that are drawn already back in their places, and joins the new games. */
function placeBoards() {
  const places = [...document.querySelectorAll("[data-game]")];
  for (const id of games.keys()) {
    if (!places.some((place) => place.dataset.game === id)) games.delete(id);
  }
  for (const element of places) {
    const id = element.dataset.game;
    if (games.has(id)) {
      if (games.get(id).element !== element) element.replaceWith(games.get(id).element);
      continue;
    }
    games.set(id, { element, view: Chessground(element, { viewOnly: true, coordinates: false }) });
    if (socket.connected) socket.send("game.join", { game: id });
  }
}

socket.on("hello", () => {
  for (const game of games.keys()) socket.send("game.join", { game });
});
socket.on("game.state", ({ game: { id, fen, moves } }) => {
  const last = moves.at(-1);
  const lastMove = last && [last.slice(0, 2), last.slice(2, 4)];
  if (games.has(id))
    draw(Object.assign(games.get(id), { position: new Chess(fen), plies: moves.length, lastMove }));
});
socket.on("game.moved", ({ game: id, ply, san }) => {
  const game = games.get(id);
  if (!game?.position || ply <= game.plies) return;
  if (ply > game.plies + 1) return socket.send("game.join", { game: id });
  const { from, to } = game.position.move(san);
  draw(Object.assign(game, { plies: ply, lastMove: [from, to] }));
});

document.addEventListener("regions-updated", placeBoards);
placeBoards();
