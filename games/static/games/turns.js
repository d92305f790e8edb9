// Works out whose turn it is, in a game that either side may have begun.

export function other(color) {
  return color === "white" ? "black" : "white";
}

/** Returns the side that makes a ply of a game. The first ply is 1. */
export function moverOf({ initial_fen }, ply) {
  const first = initial_fen?.split(" ")[1] === "b" ? "black" : "white";
  return ply % 2 ? first : other(first);
}
