// One plotly plot: built when it comes into view, and given up when the page has too many scenes.

import { adoptStyles, letRest, onContextLoss, release } from "./adapter.js";
import { plotly } from "./bundled.js";

/**
 * @typedef {{ data: any[], layout: any, config?: object, box?: number[] }} Figure
 *   `box` is its left, top, width and height, if it does not just fill its element
 * @typedef {object} Owner
 * @property {boolean} webgl
 * @property {() => Figure} figure
 * @property {(figure: Figure | null) => void} drawn told what is on show, or that nothing is now
 * @property {() => boolean} [canWait] whether the user has something to look at meanwhile
 * @property {() => void} [resized]
 * @property {Record<string, (detail: any) => void>} [events] plotly's, less the "plotly_"
 */

const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  typesetMath: false,
  showTips: false,
  scrollZoom: false, // The wheel is for scrolling the notebook.
  doubleClick: "reset",
};

// Browsers allow a page about 16 WebGL contexts, and other plots need some too.
const MAX_SCENES = 6;
/** The page's 3D plots that hold a context, oldest first. @type {Set<Plot>} */
const scenes = new Set();

// plotly holds the page up for many frames, so where it can, it waits until nothing is moving.
const LULL = 250;
const activity = { pressed: false, at: -Infinity };
export const noteActivity = () => (activity.at = performance.now());
for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  const note = (/** @type {Event} */ event) => {
    if (activity.pressed) noteActivity();
    activity.pressed = type !== "pointercancel" && /** @type {PointerEvent} */ (event).buttons > 0;
  };
  addEventListener(type, note, { capture: true, passive: true });
}
const isLull = () => !activity.pressed && performance.now() - activity.at > LULL;

/** @type {{ webgl?: boolean }} */
const support = {};
function hasWebGL() {
  if (support.webgl === undefined) {
    const gl = document.createElement("canvas").getContext("webgl");
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
    support.webgl = Boolean(gl);
  }
  return support.webgl;
}

/**
 * plotly's scenes swallow the wheel and every touch. Leave the wheel and upright swipes to the page.
 * @param {HTMLElement} el
 */
function letPageScroll(el) {
  const options = { capture: true, passive: true };
  let scrolling = false;
  el.style.touchAction = "pan-y pinch-zoom";
  el.addEventListener("wheel", (event) => event.stopPropagation(), options);
  el.addEventListener("pointerdown", () => (scrolling = false), options);
  el.addEventListener("pointercancel", () => (scrolling = true), options);
  for (const type of ["touchstart", "touchmove"]) {
    const disarm = (/** @type {Event} */ event) => {
      if (scrolling) event.stopPropagation();
      event.preventDefault = () => {};
    };
    el.addEventListener(type, disarm, options);
  }
}

export class Plot {
  /** plotly.js, once it has arrived. @type {any} */
  library = null;
  near = false;
  built = false;
  outdated = true;
  busy = false;
  timer = 0;
  #wake = () => {};

  /**
   * @param {HTMLElement} el which the page sizes
   * @param {Owner} owner
   * @param {AbortSignal} signal
   */
  constructor(el, owner, signal) {
    this.el = el;
    this.owner = owner;
    this.signal = signal;
    /** @type {any} */
    this.div = el.appendChild(document.createElement("div"));
    /** The last size that it had on the screen. */
    this.size = [0, 0];
    if (owner.webgl) letPageScroll(this.div);

    const sight = new IntersectionObserver(
      (entries) => {
        this.near = entries[entries.length - 1].isIntersecting;
        this.#draw();
      },
      { rootMargin: "200px" },
    );
    const size = new ResizeObserver(() => this.measure());
    for (const observer of [sight, size]) observer.observe(el);
    signal.addEventListener("abort", () => {
      for (const observer of [sight, size]) observer.disconnect();
      this.near = false;
      if (!this.busy) this.#release();
    });
  }

  measure() {
    const size = [this.el.clientWidth, this.el.clientHeight];
    // A plot that is hidden, or shown again as it was, needs no redraw.
    if (size.every(Boolean) && String(size) !== String(this.size)) {
      [this.size, this.outdated] = [size, true];
      this.owner.resized?.();
    }
    this.#draw();
  }

  /** Redraw from the figure, now or when next in view. Calls that come meanwhile make one redraw. */
  update() {
    this.outdated = true;
    this.#draw();
  }

  get #due() {
    const { owner, built } = this;
    // With nothing in its place, a 2D plot is drawn wherever it is at first, so that it prints.
    const wanted = this.near || (!owner.webgl && !built && !owner.canWait?.());
    return this.outdated && wanted && this.size[0] > 0 && !this.signal.aborted;
  }

  async #draw(waited = false) {
    const { owner, div } = this;
    if (this.busy || this.timer || !this.#due) return;
    if (owner.canWait?.() && !(waited && isLull())) {
      this.timer = setTimeout(() => {
        this.timer = 0;
        this.#draw(true);
      }, LULL / 2);
      return;
    }
    if (!this.el.clientWidth || (owner.webgl && owner.canWait?.() && !hasWebGL())) return;
    this.busy = true;
    try {
      if (this.library) await this.#react();
      else this.library = await plotly();
    } finally {
      this.busy = false;
    }
    if (this.signal.aborted) this.#release();
    else if (this.outdated && div.data) requestAnimationFrame(() => this.#draw());
    else this.#draw();
  }

  async #react() {
    const { owner, div } = this;
    this.outdated = false;
    if (owner.webgl) this.#makeRoom();
    const figure = owner.figure();
    const [left, top, width, height] = figure.box ?? [0, 0, ...this.size];
    const layout = { uirevision: "kept", ...figure.layout, width, height };
    this.#wake();
    await this.library.react(div, figure.data, layout, { ...CONFIG, ...figure.config });
    if (!this.built) {
      for (const [name, handle] of Object.entries(owner.events ?? {}))
        div.on(`plotly_${name}`, handle);
      adoptStyles(div);
    }
    onContextLoss(div, this.#lost);
    // A scene draws itself in the next frame.
    if (owner.webgl) await new Promise(requestAnimationFrame);
    this.#wake = letRest(div);
    if (figure.box) Object.assign(div.style, { left: `${left}px`, top: `${top}px` });
    this.built = true;
    owner.drawn(figure);
  }

  #makeRoom() {
    scenes.delete(this);
    for (const other of scenes) {
      if (scenes.size >= MAX_SCENES && !other.near && !other.busy) other.#release();
    }
    scenes.add(this);
  }

  #lost = () => {
    setTimeout(() => {
      this.#release();
      this.#draw();
    });
  };

  #release() {
    [this.built, this.outdated] = [false, true];
    if (!this.signal.aborted) this.owner.drawn(null);
    this.#wake = () => {};
    if (this.library) release(this.library, this.div);
    scenes.delete(this);
  }
}
