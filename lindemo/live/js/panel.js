// A plot with a canvas above it, on which the moving marks are drawn in each frame.
// Whenever plotly has nothing up to date to show, the canvas sketches the rest as well.

import { projectionOf } from "./adapter.js";
import { readCamera } from "./camera.js";
import { element, liveText } from "./dom.js";
import { Easel } from "./easel.js";
import { flatFrame } from "./frame.js";
import { addGestures } from "./gestures.js";
import { legend } from "./legend.js";
import { Lettering } from "./lettering.js";
import { lookOf } from "./look.js";
import { Plot, noteActivity } from "./plot.js";
import { plotlyFigure } from "./plotted.js";
import { sceneFrame } from "./scene.js";
import { Viewpoint } from "./viewpoint.js";

/** @typedef {import("./frame.js").Frame} Frame */

const DIMMED = 0.3;
const URGENT = { urgent: true };
const printing = matchMedia("print");

export class Panel {
  /** Drawn over the traces, in CSS pixels. @type {Set<(context: CanvasRenderingContext2D) => void>} */
  overlays = new Set();
  /** @type {Set<number>} */
  #concealed = new Set();
  /** @type {Set<number>} */
  #spotlit = new Set();
  /** Where the axes should be now; null until that is next needed. @type {Frame | null} */
  #frame = null;
  /** The frame last given to plotly, and the one that it has drawn. @type {Frame | null} */
  #given = null;
  /** @type {Frame | null} */
  #plotted = null;
  /** A margin that followed a moving axis's labels would shake the plot, so it only grows. */
  #leastLeft = 0;
  #pending = false;

  /**
   * @param {import("./store.js").Store} store
   * @param {any} part
   */
  constructor(store, part) {
    this.store = store;
    this.part = part;
    this.viewpoint = new Viewpoint(part, () => {
      noteActivity();
      this.#outdate();
      store.emit("view");
    });
    this.easel = new Easel(this);
    this.lettering = new Lettering();
    this.stage = element("div", { class: "ld-stage", role: "group" });
    this.el = element("div", { class: part.small ? "ld-panel ld-small" : "ld-panel" }, this.stage);
    this.look = lookOf(this.el);
    this.legend = legend(this);
    const title = element("b", {}, liveText(store, part.title));
    this.el.prepend(element("div", { class: "ld-caption" }, title, ...this.legend.entries));
    this.plot = new Plot(this.stage, this.#owner(), store.life.signal);
    this.stage.append(this.easel.backdrop.canvas, this.easel.context.canvas, this.lettering.el);
    addGestures(this);
    this.#follow();
  }

  /** @returns {import("./plot.js").Owner} */
  #owner() {
    const { part } = this;
    return {
      webgl: part.is3d,
      figure: () => plotlyFigure(this, (this.#given = this.frame)),
      drawn: (figure) => {
        this.#plotted = figure && this.#given;
        this.draw();
      },
      canWait: () => (this.#plotted ? this.#canSketch : part.fixed),
      resized: () => this.#restyle(),
      events: {
        doubleclick: () => this.restoreView(),
        relayouting: () => this.draw(),
        relayout: (change) => {
          if (part.is3d || !Object.keys(change).some((key) => key.includes(".range"))) return;
          const { xaxis, yaxis } = this.plot.div.layout;
          this.view = { x: xaxis.range, y: yaxis.range };
        },
      },
    };
  }

  #follow() {
    const { store, part } = this;
    /** @param {boolean} painted */
    const traces = (painted) =>
      part.traces.filter(
        (/** @type {any} */ _, /** @type {number} */ i) => part.painted[i] === painted,
      );
    const ranges = part.is3d ? [] : [part.layout.xaxis.range, part.layout.yaxis.range];
    store.watch(part.visible, () => (this.el.hidden = !store.resolve(part.visible)), URGENT);
    store.watch(part.description, () =>
      this.stage.setAttribute("aria-label", store.resolve(part.description)),
    );
    // A zoom is kept until the axes themselves are changed.
    store.watch(ranges, () => (this.view = null), URGENT);
    store.watch([traces(false), part.layout], () => this.#outdate(), URGENT);
    store.watch([traces(true), part.visible, part.gestures], () => this.#drawSoon(), URGENT);
    store.addEventListener("frame", noteActivity);
    store.addEventListener("restyle", () => this.#restyle());
    store.addEventListener("reset", () => this.restoreView());
    store.addEventListener("camera", (event) =>
      this.turn(/** @type {CustomEvent} */ (event).detail),
    );
    const remeasure = () => {
      this.plot.measure();
      this.#restyle();
      this.draw();
    };
    printing.addEventListener("change", remeasure, { signal: store.life.signal });
  }

  /** The zoom or camera as JSON, or null if it is the panel's own. Setting a bad one throws. */
  get view() {
    return this.viewpoint.value;
  }

  set view(view) {
    this.viewpoint.set(view);
  }

  /** Put away the zoom tool too, so that the next drag does not zoom. */
  restoreView() {
    this.view = null;
    const { library, div, built } = this.plot;
    if (built && div.layout.dragmode) library.relayout(div, { dragmode: false });
  }

  /**
   * @param {any} camera plotly's, or null for the panel's own
   * @param {number} [seconds]
   */
  turn(camera, seconds = 0.35) {
    if (!this.part.is3d) return;
    const home = this.store.resolve(this.part.layout.scene.camera);
    this.viewpoint.glide(this.#isSized ? this.frame.eye : undefined, camera, home, seconds);
  }

  /** @param {Set<number>} traces the places of those to hide, with their legend entries */
  conceal(traces) {
    this.#concealed = new Set(traces);
    this.legend.update();
    this.#outdate();
  }

  /** @param {Set<number>} traces the places of those to pick out, by dimming the rest */
  spotlight(traces) {
    this.#spotlit = new Set(traces);
    this.#outdate();
  }

  /** @param {number} i */
  conceals(i) {
    return this.#concealed.has(this.part.owners[i]);
  }

  /** @param {number} i */
  shows(i) {
    const { traces, owners } = this.part;
    const visible = [i, owners[i]].map((k) => this.store.resolve(traces[k].visible ?? true));
    return !this.conceals(i) && visible.every((each) => each && each !== "legendonly");
  }

  /**
   * Return the traces on show that pass a test, with their formulas resolved.
   * @param {(i: number) => boolean} wanted
   */
  resolved(wanted) {
    const { traces, owners } = this.part;
    return [...traces.keys()]
      .filter((i) => wanted(i) && this.shows(i))
      .map((i) => {
        const trace = { ...this.store.resolve(traces[i]), visible: true };
        const dimmed = this.#spotlit.size && !this.#spotlit.has(owners[i]);
        return dimmed ? { ...trace, opacity: DIMMED * (trace.opacity ?? 1) } : trace;
      });
  }

  get #isSized() {
    return this.plot.size[0] > 0;
  }

  /** Whether a sketch may stand in for a plot that plotly has drawn. One in a zoom would flicker. */
  get #canSketch() {
    return this.part.complete && (this.part.is3d || !this.view || printing.matches);
  }

  get sketching() {
    const lagging = this.#plotted !== this.#frame || printing.matches;
    return !this.#plotted || (lagging && this.#canSketch);
  }

  /** @returns {Frame} */
  get frame() {
    if (this.#frame) return this.#frame;
    const { part, look, view } = this;
    const [layout, room] = [this.store.resolve(part.layout), this.plot.size];
    if (part.is3d) {
      const camera = readCamera(view ?? layout.scene.camera);
      return (this.#frame = sceneFrame(layout, room, look, { ...part, camera }));
    }
    for (const letter of view ? "xy" : "")
      Object.assign(layout[`${letter}axis`], { range: [...view[letter]], scaleanchor: false });
    this.#frame = flatFrame(layout, room, look, { ...part, leastLeft: this.#leastLeft });
    if (!view && !layout.yaxis.scaleanchor) this.#leastLeft = this.#frame.projection?.clip[0] ?? 0;
    return this.#frame;
  }

  /** The frame that is on the screen. */
  get shownFrame() {
    return (!this.sketching && this.#plotted) || this.frame;
  }

  /** How data maps to the stage's pixels, or null before it has a size. */
  get projection() {
    if (!this.#isSized) return null;
    const plotted = !this.sketching && !this.part.is3d && projectionOf(this.plot.div);
    return plotted || this.shownFrame.projection;
  }

  #restyle() {
    this.look = lookOf(this.el);
    this.#leastLeft = 0;
    this.#outdate();
  }

  #outdate() {
    this.#frame = null;
    this.plot.update();
    this.#drawSoon();
  }

  /** Draw once, however many things change in this frame. */
  #drawSoon() {
    if (this.#pending) return;
    this.#pending = true;
    queueMicrotask(() => {
      this.#pending = false;
      this.draw();
    });
  }

  draw() {
    if (!this.#isSized || this.el.hidden) return;
    const { sketching, el } = this;
    this.easel.draw(sketching);
    this.lettering.show(this.shownFrame.labels.filter((each) => sketching || !each.temporary));
    const by = !sketching ? "plotly" : this.part.fixed ? "sketch" : null;
    if (by && el.dataset.drawn !== by) el.dataset.drawn = by;
  }
}
