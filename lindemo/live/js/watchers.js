// Who redraws in which frame. On a slow device, plots follow a drag first and the words after.

/** @typedef {{ sources: number[], draw: () => void, urgent: boolean, due: boolean }} Watcher */

/** A frame that comes this many milliseconds after the last has missed its turn on the display. */
const LATE = 25;
/** So many late frames show that the device cannot keep up. Each timely one forgives a little. */
const [STRAIN, FORGIVEN] = [3, 0.01];
/** Under strain, text is rewritten in one frame of this many, which is still quicker than reading. */
const TEXT_EVERY = 4;

export class Watchers {
  /** @type {Watcher[]} */
  #all = [];
  /** @type {Set<number>} */
  #changed = new Set();
  #request = 0;
  #last = 0;
  #late = 0;
  #skipped = 0;

  /**
   * @param {() => boolean} dragging
   * @param {() => void} drawn called after each frame
   */
  constructor(dragging, drawn) {
    this.dragging = dragging;
    this.drawn = drawn;
  }

  /** @type {(sources: number[], draw: () => void, urgent: boolean) => void} */
  add(sources, draw, urgent) {
    if (sources.length) this.#all.push({ sources, draw, urgent, due: false });
  }

  /** @param {number} source an input that has a new value */
  note(source) {
    this.#changed.add(source);
    this.#request ||= requestAnimationFrame(this.#frame);
  }

  stop() {
    cancelAnimationFrame(this.#request);
  }

  /** @param {number} now */
  #frame = (now) => {
    const changed = this.#changed;
    [this.#changed, this.#request] = [new Set(), 0];
    const moving = changed.size > 0 && this.dragging();
    // A hand that rests is not a device that lags.
    if (moving && this.#last) {
      const late = this.#late + (now - this.#last > LATE ? 1 : -FORGIVEN);
      this.#late = Math.max(0, Math.min(late, 2 * STRAIN));
    }
    if (!this.dragging()) this.#late = 0;
    this.#last = moving ? now : 0;
    const hurried = moving && this.#late >= STRAIN && ++this.#skipped < TEXT_EVERY;
    if (!hurried) this.#skipped = 0;
    // The first frame with nothing new brings all up to date, so nothing stays behind.
    if (moving) this.#request = requestAnimationFrame(this.#frame);

    for (const watcher of this.#all) {
      watcher.due ||= watcher.sources.some((source) => changed.has(source));
      if (!watcher.due || (hurried && !watcher.urgent)) continue;
      watcher.due = false;
      watcher.draw();
    }
    if (!hurried) this.drawn();
  };
}
