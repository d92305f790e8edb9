// Plays the game's sounds. They are synthesised, so there is nothing to download.

import { onPreferencesChange, prefer, preferences } from "../players/preferences.js";

const ATTACK_SECONDS = 0.004; // A note that starts at full volume clicks.

/** A piece that is set down: short, dull, and falling in pitch. No two are quite the same. */
const knock = (hertz, delay = 0) => ({ hertz, delay, length: 0.09, volume: 0.4, fallsTo: 0.45 });
/** A soft bell. The bells share one pentatonic scale, so any two agree. */
const bell = (hertz, delay, length) => ({ hertz, delay, length, volume: 0.11 });

const SOUNDS = {
  move: [knock(420)],
  capture: [knock(560), knock(380, 0.055)],
  check: [knock(420), bell(784, 0.04, 0.3)],
  start: [bell(523, 0, 0.5), bell(784, 0.13, 0.7)],
  end: [bell(659, 0, 0.5), bell(587, 0.15, 0.5), bell(523, 0.3, 0.9)],
  offer: [bell(587, 0, 0.35), bell(659, 0.14, 0.5)],
  chat: [bell(880, 0, 0.2)],
  low: [bell(880, 0, 0.18), bell(880, 0.18, 0.3)],
};

let audio = null;

/** Makes `button` switch the sounds on and off. */
export function muteButton(button) {
  const draw = () => button.setAttribute("aria-pressed", !preferences.sound);
  button.onclick = () => prefer({ sound: !preferences.sound });
  onPreferencesChange(draw);
  draw();
}

/** Plays the sound of the move that led to a position. */
export function playMoveSound({ move, check }) {
  play(check ? "check" : move.captured ? "capture" : "move");
}

/** Plays one of `SOUNDS`, unless the sounds are muted. */
export function play(name) {
  // Before the first click a browser allows no sound, and warns of any attempt.
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  startAudio();
  SOUNDS[name].forEach(playNote);
}

/**
 * Starts the audio when the page is first tapped or typed in. Safari lets it start only during such
 * a gesture, so an invitation that came later would otherwise be silent.
 */
export function unlockAudioOnGesture() {
  function unlock() {
    // A touch that only scrolls the page does not count as a gesture.
    if (preferences.sound && navigator.userActivation?.isActive !== false) startAudio();
  }
  for (const type of ["click", "touchend", "keydown"]) {
    addEventListener(type, unlock, { capture: true, passive: true });
  }
}

function startAudio() {
  audio ??= new AudioContext();
  // After a lock or a call iOS says "interrupted", and it may refuse to resume until the call ends.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function playNote({ hertz, delay, length, volume, fallsTo }) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency: hertz });
  if (fallsTo) {
    tone.detune.value = (Math.random() - 0.5) * 120;
    tone.frequency.setValueAtTime(hertz, start);
    tone.frequency.exponentialRampToValueAtTime(hertz * fallsTo, start + length);
  }
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + ATTACK_SECONDS);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  tone.connect(envelope).connect(audio.destination);
  tone.start(start);
  tone.stop(start + length);
}
