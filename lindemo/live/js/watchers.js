// Who redraws in which frame. On a slow device, plots and large numbers follow a drag first.

/** @typedef {{ sources: number[], draw: () => void, urgent: boolean, due: boolean }} Watcher */

/** A frame that takes longer, in milliseconds, leaves too little of the display's 16.7. */
const BUDGET = 11;
/** When so many more frames have gone over it than under, the device cannot keep up. */
const STRAIN = 3;
/** Under strain, other text waits this many milliseconds to be rewritten: still quicker than reading. */
const TEXT_EVERY = 60;

export class Watchers {
  /** Whether this drag has proved too much for the device. */
  strained = false;
  /** @type {Watcher[]} */
  #all = [];
  /** @type {Set<number>} */
  #changed = new Set();
  /** Those that have drawn under strain. @type {Set<Watcher>} */
  #hasty = new Set();
  #request = 0;
  #overruns = 0;
  #written = 0;

  /**
   * @param {() => boolean} dragging
   * @param {() => void} drawn called after each frame that leaves nothing behind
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
    const dragging = this.dragging();
    const relieved = this.strained && !dragging;
    this.strained = dragging && (this.strained || this.#overruns >= STRAIN);
    // Frames go on until the drag is over, and then what was drawn in haste is drawn again.
    if (this.strained) this.#request = requestAnimationFrame(this.#frame);
    // The first frame with nothing new brings all up to date, so a hand at rest sees no lag.
    const hurried = this.strained && changed.size > 0 && now - this.#written < TEXT_EVERY;
    if (!hurried) this.#written = now;
    if (dragging && !hurried && changed.size) this.#time();

    for (const watcher of this.#all) {
      watcher.due ||= relieved && this.#hasty.has(watcher);
      watcher.due ||= watcher.sources.some((source) => changed.has(source));
      if (!watcher.due || (hurried && !watcher.urgent)) continue;
      watcher.due = false;
      if (this.strained) this.#hasty.add(watcher);
      watcher.draw();
    }
    if (relieved) this.#hasty.clear();
    if (!hurried) this.drawn();
  };

  /**
   * Time this frame, with the layout and painting that follow it. The gaps between frames would
   * not do: they depend on the hand, and a browser fills those of a slow page with empty frames.
   */
  #time() {
    const began = performance.now();
    setTimeout(() => {
      const overruns = this.#overruns + (performance.now() - began > BUDGET ? 1 : -1);
      this.#overruns = Math.max(0, Math.min(overruns, 2 * STRAIN));
    });
  }
}
