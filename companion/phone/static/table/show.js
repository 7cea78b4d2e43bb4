// Follows the table's script: which moment is on, and how far it has come.
import * as sound from "./sound.js";

export class Show {
  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
    /** @type {import("../types.js").Script} */
    this.script = { number: -1, die: null, tumble: 0, suspense: 0, moments: [], sounds: [] };
    this.began = this.timer = this.soundTimer = this.played = 0;
    this.wakeAt = Infinity;
  }

  get elapsed() {
    return performance.now() / 1000 - this.began;
  }

  /** Whether a new script has begun. @param {import("./view.js").State} state */
  follow({ big: { script, elapsed } }) {
    const isNew = script.number !== this.script.number, began = performance.now() / 1000 - elapsed;
    if (isNew && this.moment()) sound.hush();
    this.script = script;
    // The same script can only seem to begin later, by the time that its message took.
    this.began = isNew ? began : Math.min(began, this.began);
    if (isNew) {
      clearTimeout(this.timer);
      [this.wakeAt, this.played] = [Infinity, 0];
      for (const { cue, steps } of script.sounds) sound.tune(cue, steps);
    }
    this.playSounds();
    return isNew;
  }

  /** Each when it is due, since the kiosk may yet delay a moment. */
  playSounds() {
    clearTimeout(this.soundTimer);
    for (const { cue, steps, start } of this.script.sounds.slice(this.played)) {
      if (start > this.elapsed) {
        this.soundTimer = setTimeout(() => this.playSounds(), Math.ceil(1000 * (start - this.elapsed)));
        return;
      }
      sound.play(cue, steps, this.began + start);
      this.played++;
    }
  }

  /** If the script has yet to last so long, the screen is drawn again when it has. @param {number} seconds */
  reached(seconds) {
    const wait = seconds - this.elapsed;
    if (wait > 0 && seconds < this.wakeAt) {
      clearTimeout(this.timer);
      this.wakeAt = seconds;
      this.timer = setTimeout(() => {
        this.wakeAt = Infinity;
        this.draw();
      }, Math.ceil(1000 * wait));
    }
    return wait <= 0;
  }

  isTumbling() {
    return !this.reached(this.script.tumble);
  }

  inSuspense() {
    return !this.reached(this.script.suspense);
  }

  moment() {
    return this.isTumbling() ? undefined : this.script.moments.find(({ start, seconds }) => !this.reached(start + seconds));
  }
}
