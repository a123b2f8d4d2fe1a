// A plot with a canvas above it, on which the moving marks are drawn in each frame.

import { projectionOf } from "./adapter.js";
import { element, liveText } from "./dom.js";
import { addGesture, addTurningKeys } from "./gestures.js";
import { enlarged, legend, lookOf, template } from "./look.js";
import { paint } from "./painter.js";
import { Plot } from "./plot.js";

export class Panel {
  /**
   * @param {import("./store.js").Store} store
   * @param {any} part
   */
  constructor(store, part) {
    this.store = store;
    this.part = Object.assign(part, { solid: part.is3d, gesture: part.gestures.find((g) => g.kind !== "handle") });
    const { traces, painted, layout } = part;
    /** @type {any[]} */
    this.moving = traces.filter((/** @type {any} */ _, /** @type {number} */ i) => painted[i]);
    /** @type {any[]} */
    this.still = traces.filter((/** @type {any} */ _, /** @type {number} */ i) => !painted[i]);
    /** Set if this plotly.js hides its projection; plotly then redraws everything. */
    this.unassisted = false;
    /** What a gesture wants shown, in pixels. @type {((context: CanvasRenderingContext2D) => void) | null} */
    this.decorate = null;

    this.canvas = element("canvas", { class: "ld-marks" });
    // Thousands of small marks are quicker drawn in memory than handed one by one to a GPU.
    this.context = /** @type {CanvasRenderingContext2D} */ (
      this.canvas.getContext("2d", { willReadFrequently: true })
    );
    this.stage = element("div", { class: "ld-stage", role: "group" });
    const caption = element(
      "div",
      { class: "ld-caption" },
      element("b", {}, liveText(store, part.title)),
      ...legend(store, traces),
    );
    this.el = element(
      "div",
      { class: part.small ? "ld-panel ld-small" : "ld-panel" },
      caption,
      this.stage,
    );
    this.look = lookOf(this.el);

    this.plot = new Plot(
      this.stage,
      part.solid,
      () => this.#figure(),
      () => this.draw(),
      store.life.signal,
    );
    this.stage.append(this.canvas);
    store.watch(part.visible, () => (this.el.hidden = !store.resolve(part.visible)));
    store.watch(part.description, () =>
      this.stage.setAttribute("aria-label", store.resolve(part.description)),
    );
    store.watch([this.still, layout], () => this.plot.update());
    store.watch([this.moving, part.visible], () =>
      this.unassisted ? this.plot.update() : this.draw(),
    );
    store.addEventListener("restyle", () => this.plot.update());
    if (part.gesture) addGesture(this);
    if (part.solid) {
      store.addEventListener("camera", (event) =>
        this.plot.turn(/** @type {CustomEvent} */ (event).detail),
      );
      addTurningKeys(this);
    }
  }

  /**
   * Resolve traces for plotly, which keeps the arrays that it is given and so needs copies.
   * @param {any[]} traces
   */
  forPlotly(traces) {
    return structuredClone(this.store.resolve(traces)).map((/** @type {any} */ trace) => ({
      ...enlarged(trace, this.look),
      visible: Boolean(trace.visible ?? true),
    }));
  }

  #figure() {
    const { part } = this;
    this.look = lookOf(this.el);
    const layout = {
      ...structuredClone(this.store.resolve(part.layout)),
      template: template(part, this.look),
    };
    // A zoom is kept until the axes themselves are changed.
    layout.uirevision = JSON.stringify([layout.xaxis?.range, layout.yaxis?.range]);
    const tools = part.solid
      ? ["tableRotation", "zoom3d", "pan3d", "resetCameraLastSave3d"]
      : ["zoom2d", "pan2d", "resetScale2d"];
    const config =
      part.gesture || part.small ? { displayModeBar: false } : { modeBarButtons: [tools] };
    // The blank trace makes plotly draw the axes even when every real trace is on the canvas.
    const blank = { type: part.solid ? "scatter3d" : "scatter", mode: "none", hoverinfo: "skip" };
    for (const letter of "xyz") {
      // A scene takes its scale from its data, so there the blank trace spans the axes.
      Object.assign(blank, { [letter]: layout.scene?.[`${letter}axis`].range ?? [null] });
    }
    return {
      data: [...this.forPlotly(this.unassisted ? part.traces : this.still), blank],
      layout,
      config,
    };
  }

  get projection() {
    return this.plot.built ? projectionOf(this.plot.div) : null;
  }

  draw() {
    const { canvas, context, plot, projection } = this;
    if (!plot.built || this.el.hidden || this.unassisted) return;
    const { width, height } = plot.div.layout;
    const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) {
      [canvas.width, canvas.height] = size;
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    context.clearRect(0, 0, canvas.width, canvas.height);
    if (!projection) {
      this.unassisted = true;
      return plot.update();
    }
    context.save();
    context.scale(size[0] / width, size[1] / height);
    context.beginPath();
    const [left, top, across, down] = projection.clip.map(Math.round);
    context.rect(left, top, across, down);
    context.clip();
    for (const trace of this.moving) {
      if (this.store.resolve(trace.visible ?? true))
        paint(context, this.store.resolve(trace), projection, this.look);
    }
    context.globalAlpha = 1;
    this.decorate?.(context);
    context.restore();
  }
}
