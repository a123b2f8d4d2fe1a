// A panel's canvases: what is painted on them, and in what order.

import { paintInDepth } from "./depth.js";
import { element } from "./dom.js";
import { paintFlat } from "./painter.js";

/**
 * @typedef {import("./frame.js").Projection} Projection
 * @typedef {CanvasRenderingContext2D} Context
 */

/** Marks can still be made out under a surface that is no more opaque than this. */
const VEIL = 0.6;

/**
 * Thousands of small marks are quicker drawn in memory than handed one by one to a GPU.
 * @param {HTMLCanvasElement} canvas
 */
const contextOf = (canvas) =>
  /** @type {Context} */ (canvas.getContext("2d", { willReadFrequently: true }));

/** @type {(context: Context, projection: Projection) => void} */
function clipTo(context, { clip }) {
  const [left, top, across, down] = clip.map(Math.round);
  context.beginPath();
  context.rect(left, top, across, down);
  context.clip();
}

/** @type {(context: Context, size: number[]) => void} */
function wipe(context, [width, height]) {
  const { canvas } = context;
  const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1] || !canvas.style.width) {
    [canvas.width, canvas.height] = size;
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
  context.setTransform(size[0] / width, 0, 0, size[1] / height, 0, 0);
  context.clearRect(0, 0, width, height);
}

export class Easel {
  /** For the still traces that lie under all that move. A drag leaves it alone. */
  backdrop = contextOf(element("canvas", { class: "ld-backdrop", hidden: true }));
  context = contextOf(element("canvas", { class: "ld-marks" }));
  /** What the backdrop was last drawn for. @type {unknown[]} */
  #drawnFor = [];

  /** @param {import("./panel.js").Panel} panel */
  constructor(panel) {
    this.panel = panel;
    const { part, store } = panel;
    /** @type {any[]} */
    const traces = part.traces;
    const moves = traces.map(
      (trace, i) => store.sources([trace, traces[part.owners[i]].visible ?? true]).length > 0,
    );
    const first = [...moves, true].indexOf(true);
    const buried = traces.slice(first).some((t) => t.type === "surface" && !(t.opacity <= VEIL));
    /** How many of the traces can go on the backdrop. */
    this.still = part.painted.slice(0, first).includes(true) && !buried ? first : 0;
  }

  /** @param {boolean} whole */
  draw(whole) {
    const { panel, context, backdrop } = this;
    const { projection, plot } = panel;
    // In 3D that gives up sorting them by depth, which only a drag that cannot keep up is worth.
    const still = !panel.part.is3d || panel.store.watchers.strained ? this.still : 0;
    wipe(context, plot.size);
    if (backdrop.canvas.hidden !== !still) backdrop.canvas.hidden = !still;
    if (!still || !projection) return this.paint(context, whole);

    const corners = [projection.toData(0, 0), projection.toData(plot.size[0], plot.size[1])];
    const now = [panel.frame, whole, context.canvas.width, projection.clip, ...corners].flat();
    if (now.some((each, i) => !Object.is(each, this.#drawnFor[i]))) {
      this.#drawnFor = now;
      wipe(backdrop, plot.size);
      if (whole) this.#grid(backdrop);
      this.#traces(backdrop, projection, whole, (i) => i < still);
    }
    this.#traces(context, projection, whole, (i) => i >= still);
    this.#overlays(context);
  }

  /**
   * Draw what lies over plotly's drawing or, for a `whole` picture, that too.
   * @param {Context} context
   * @param {boolean} whole
   */
  paint(context, whole) {
    const { projection } = this.panel;
    if (!projection) return;
    if (whole) this.#grid(context);
    this.#traces(context, projection, whole, () => true);
    this.#overlays(context);
  }

  /** @param {Context} context */
  #grid(context) {
    context.beginPath();
    for (const [x0, y0, x1, y1] of this.panel.shownFrame.grid) {
      context.moveTo(x0, y0);
      context.lineTo(x1, y1);
    }
    Object.assign(context, { strokeStyle: this.panel.look.grid, lineWidth: 1 }).stroke();
  }

  /** @type {(context: Context, projection: Projection, whole: boolean, wanted: (i: number) => boolean) => void} */
  #traces(context, projection, whole, wanted) {
    const { panel } = this;
    const { part } = panel;
    const look = {
      ...panel.look,
      hasty: context === this.context && panel.store.watchers.strained,
    };
    /** @type {boolean[]} */
    const mine = whole ? part.sketched : part.painted;
    const drawn = (/** @type {number} */ i) => mine[i] && wanted(i);
    const traces = panel.resolved(drawn);
    context.save();
    clipTo(context, projection);
    if (part.is3d) {
      const beneath = panel.resolved(
        (i) => !drawn(i) && part.sketched[i] && part.traces[i].type === "surface",
      );
      paintInDepth(context, traces, beneath, projection, look);
    } else paintFlat(context, traces, projection, look);
    context.restore();
  }

  /** @param {Context} context */
  #overlays(context) {
    for (const overlay of this.panel.overlays) {
      context.save();
      overlay(context);
      context.restore();
    }
  }
}
