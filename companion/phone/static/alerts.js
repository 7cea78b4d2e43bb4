// Says that it is your move, in the ways that this phone has chosen and that plain HTTP allows.
import { store } from "./store.js";

const NOTES_HZ = [784, 1175];

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} way "chime" or "vibrate" */
export const chosen = (way) => (store.get(way) ?? (way === "vibrate" ? "on" : "")) === "on";

// A browser lets sound start only after a tap, and stops it again while the page sleeps.
export function unlock() {
  if (chosen("chime")) (audio ??= new (window.AudioContext ?? window.webkitAudioContext)()).resume();
}
addEventListener("click", unlock);

export function chime() {
  const sound = audio;
  if (sound) NOTES_HZ.forEach((frequency, index) => {
    const at = sound.currentTime + index * 0.14;
    const note = sound.createOscillator(), volume = sound.createGain();
    note.frequency.value = frequency;
    volume.gain.value = 0;
    volume.gain.setTargetAtTime(0.3, at, 0.005);
    volume.gain.setTargetAtTime(0, at + 0.03, 0.12);
    note.connect(volume);
    volume.connect(sound.destination);
    note.start(at);
    note.stop(at + 0.9);
  });
}

export const vibrate = () => navigator.vibrate?.([80, 60, 80]); // eslint-disable-line compat/compat

export function alertPlayer() {
  if (chosen("chime") && audio?.state === "running") chime();
  if (chosen("vibrate") && navigator.userActivation?.hasBeenActive !== false) vibrate();
}
