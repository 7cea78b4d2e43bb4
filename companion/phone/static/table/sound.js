// Plays the kiosk's tunes, once the browser allows it.
import { store } from "../store.js";

const CUES = ["die", "card", "money", "warning", "crash"]; // fetched ahead. The others' length depends on the game.
const LATE_SECONDS = 0.15; // a tune that is later than this starts part of the way through, to keep in step

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, Promise<AudioBuffer | null>>} */
const tunes = new Map();
/** @type {Set<AudioBufferSourceNode>} */
const playing = new Set();
let hushes = 0;

const isMuted = () => store.get("sound") === "off";
export const isOn = () => context?.state === "running" && !isMuted();
export const isBlocked = () => !!context && context.state !== "running" && !isMuted();
export const isPossible = () => !!context;

/** @param {() => void} changed */
export function start(changed) {
  const Context = Reflect.get(window, "AudioContext") ?? Reflect.get(window, "webkitAudioContext"); // before Safari 14.1
  if (!Context) return;
  context = /** @type {AudioContext} */ (new Context());
  context.onstatechange = changed;
  for (const event of ["click", "keydown"]) addEventListener(event, () => context?.resume());
  for (const cue of CUES) tune(cue, 0);
}

export function toggle() {
  store.set("sound", isOn() ? "off" : "on");
  hush();
}

/** It is fetched once. @param {string} cue @param {number} steps */
export function tune(cue, steps) {
  const path = `/tunes/${cue}/${steps}.wav`;
  const load = async () => {
    const file = await (await fetch(path + location.search)).arrayBuffer();
    return new Promise((resolve, reject) => context?.decodeAudioData(file, resolve, reject)?.catch(reject));
  };
  if (context && !tunes.has(path)) tunes.set(path, load().catch(() => (tunes.delete(path), null)));
  return tunes.get(path);
}

/** @param {string} cue @param {number} steps @param {number} at in seconds, on the clock of `performance` */
export async function play(cue, steps, at) {
  const hushed = hushes, buffer = isOn() && await tune(cue, steps), late = performance.now() / 1000 - at;
  if (!context || !buffer || hushed !== hushes || late > buffer.duration) return;
  const source = Object.assign(context.createBufferSource(), { buffer, onended: () => playing.delete(source) });
  source.connect(context.destination);
  source.start(0, late > LATE_SECONDS ? late : 0);
  playing.add(source);
}

export function hush() {
  hushes++;
  for (const source of playing) source.stop();
  playing.clear();
}
