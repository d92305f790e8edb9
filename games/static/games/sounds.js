// Plays the game's sounds. They are synthesised, so there is nothing to download.

import { browserStorage } from "../web/storage.js";

// Each note is [hertz, seconds until it starts, seconds that it rings].
const SOUNDS = {
  move: [[220, 0, 0.07]],
  capture: [
    [160, 0, 0.06],
    [240, 0.04, 0.08],
  ],
  check: [
    [220, 0, 0.07],
    [660, 0.05, 0.14],
  ],
  start: [
    [440, 0, 0.15],
    [660, 0.12, 0.25],
  ],
  end: [
    [587, 0, 0.18],
    [494, 0.14, 0.18],
    [392, 0.28, 0.4],
  ],
  offer: [
    [523, 0, 0.12],
    [523, 0.16, 0.12],
  ],
  low: [
    [880, 0, 0.08],
    [880, 0.14, 0.08],
  ],
};

let audio = null;
let muted = browserStorage.get("muted") === true;

/** Makes `button` switch the sounds on and off, and remembers the choice. */
export function muteButton(button) {
  button.setAttribute("aria-pressed", muted);
  button.onclick = () => {
    muted = !muted;
    browserStorage.set("muted", muted);
    button.setAttribute("aria-pressed", muted);
  };
}

/** Plays the sound of the move that led to a position. */
export function playMoveSound({ move, check }) {
  play(check ? "check" : move.captured ? "capture" : "move");
}

/** Plays one of `SOUNDS`, unless the sounds are muted. */
export function play(name) {
  // Before the first click a browser allows no sound, and warns of any attempt.
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  // After a lock or a call iOS says "interrupted", and it may refuse to resume until the call ends.
  if (audio.state !== "running") audio.resume().catch(() => {});
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
