// Reads the server's clocks forward to the present, and writes them as players expect.

const TENTHS_BELOW = 20_000;

export function timeLeft({ clock, clockAt }, color) {
  const used = clock.running === color ? performance.now() - clockAt : 0;
  return Math.max(0, clock[color] - used);
}

export function firstMoveLeft({ clock, clockAt }) {
  return Math.max(0, clock.first_move - (performance.now() - clockAt));
}

/** What a side's clock showed after a ply of the game. */
export function timeLeftAfter({ clocks, initial }, color, ply) {
  const lastOwn = ply - ((ply + (color === "white" ? 1 : 0)) % 2);
  return clocks[lastOwn - 1] ?? initial * 1000;
}

export function isLow({ initial }, left) {
  return left < Math.min(TENTHS_BELOW, (initial * 1000) / 3);
}

export function clockFace(milliseconds) {
  const face = minutesAndSeconds(Math.floor(milliseconds / 1000));
  if (milliseconds >= TENTHS_BELOW) return face;
  return `${face}.${Math.floor(milliseconds / 100) % 10}`;
}

export function countdown(milliseconds) {
  return minutesAndSeconds(Math.ceil(Math.max(0, milliseconds) / 1000));
}

function minutesAndSeconds(total) {
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(total % 60)}`;
}
