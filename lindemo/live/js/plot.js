// One plotly plot: built when it comes into view, and given up when the page has too many scenes.

import { cameraOf, adoptStyles, followScene, release } from "./adapter.js";
import { Plotly } from "./bundled.js";

/** @typedef {{ data: any[], layout: any, config?: object }} Figure */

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

export class Plot {
  /**
   * @param {HTMLElement} el which the page sizes
   * @param {boolean} solid whether it is 3D
   * @param {() => Figure} figure
   * @param {() => void} moved called whenever data may have moved on the screen
   * @param {AbortSignal} signal
   */
  constructor(el, solid, figure, moved, signal) {
    this.el = el;
    /** @type {any} */
    this.div = el.appendChild(document.createElement("div"));
    this.solid = solid;
    this.figure = figure;
    this.moved = moved;
    this.near = false;
    this.built = false;
    this.outdated = true;
    this.busy = false;
    /** Where the user has turned a 3D plot to. @type {any} */
    this.camera = undefined;

    const sight = new IntersectionObserver(
      (entries) => {
        this.near = entries[entries.length - 1].isIntersecting;
        this.#draw();
      },
      { rootMargin: "200px" },
    );
    const size = new ResizeObserver(() => {
      // A plot that is hidden, or shown again as it was, needs no redraw.
      const { width, height } = this.div.layout ?? {};
      this.outdated ||=
        el.clientWidth > 0 && (el.clientWidth !== width || el.clientHeight !== height);
      this.#draw();
    });
    for (const observer of [sight, size]) observer.observe(el);
    signal.addEventListener("abort", () => {
      for (const observer of [sight, size]) observer.disconnect();
      this.near = false;
      if (!this.busy) this.#release();
    });
    this.signal = signal;
  }

  /** Redraw from the figure, now or when next in view. Calls that come meanwhile make one redraw. */
  update() {
    this.outdated = true;
    this.#draw();
  }

  /** @param {any} camera */
  turn(camera) {
    if (this.built) Plotly.relayout(this.div, { "scene.camera": camera });
  }

  /** The figure as the user has zoomed or turned it. */
  asSeen() {
    const figure = this.figure();
    const { layout } = figure;
    if (this.solid)
      layout.scene = { ...layout.scene, camera: this.#camera() ?? layout.scene?.camera };
    return figure;
  }

  #camera() {
    return (this.built && cameraOf(this.div)) || this.camera;
  }

  async #draw() {
    const [width, height] = [this.el.clientWidth, this.el.clientHeight];
    // 2D plots are drawn wherever they are at first, so that they print.
    const wanted = this.near || (!this.solid && !this.built);
    if (this.busy || !this.outdated || !wanted || !width || !height || this.signal.aborted) return;
    [this.busy, this.outdated] = [true, false];
    try {
      if (this.solid) this.#makeRoom();
      const { data, layout, config } = this.asSeen();
      await Plotly.react(
        this.div,
        data,
        { uirevision: "kept", ...layout, width, height },
        { ...CONFIG, ...config },
      );
      if (!this.built) {
        for (const event of ["afterplot", "relayouting", "relayout"])
          this.div.on(`plotly_${event}`, this.moved);
        adoptStyles(this.div);
      }
      this.built = true;
      followScene(this.div, this.moved, this.#lost);
      this.moved();
    } finally {
      this.busy = false;
    }
    if (this.signal.aborted) this.#release();
    else if (this.outdated) requestAnimationFrame(() => this.#draw());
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
    this.camera = this.#camera();
    release(this.div);
    scenes.delete(this);
    [this.built, this.outdated] = [false, true];
  }
}
