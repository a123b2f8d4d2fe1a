// A panel's canvas: what is painted on it, and in what order.

import { paintInDepth } from "./depth.js";
import { element } from "./dom.js";
import { CROWD, paintFlat } from "./painter.js";

/**
 * @typedef {import("./frame.js").Projection} Projection
 * @typedef {CanvasRenderingContext2D} Context
 */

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

export class Easel {
  canvas = element("canvas", { class: "ld-marks" });
  context = contextOf(this.canvas);
  /** A picture of the still traces under the first that moves, and what it was drawn for. */
  #backdrop = { canvas: element("canvas"), key: /** @type {unknown[]} */ ([]) };

  /** @param {import("./panel.js").Panel} panel */
  constructor(panel) {
    this.panel = panel;
    /** @type {any[]} */
    const traces = panel.part.traces;
    const moves = traces.map((trace) => panel.store.sources(trace).length > 0);
    this.firstMoving = [...moves, true].indexOf(true);
    this.crowded = traces
      .slice(0, this.firstMoving)
      .some(({ x }, i) => panel.part.painted[i] && panel.store.resolve(x).length > CROWD);
  }

  /** @param {boolean} whole */
  draw(whole) {
    const { canvas, context } = this;
    const [width, height] = this.panel.plot.size;
    const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1] || !canvas.style.width) {
      [canvas.width, canvas.height] = size;
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    }
    context.setTransform(size[0] / width, 0, 0, size[1] / height, 0, 0);
    context.clearRect(0, 0, width, height);
    this.paint(context, whole);
  }

  /**
   * Draw what lies over plotly's drawing or, for a `whole` picture, that too.
   * @param {Context} context
   * @param {boolean} whole
   */
  paint(context, whole) {
    const { panel } = this;
    const { part, look, projection } = panel;
    if (!projection) return;
    context.save();
    if (whole) {
      context.beginPath();
      for (const [x0, y0, x1, y1] of panel.shownFrame.grid) {
        context.moveTo(x0, y0);
        context.lineTo(x1, y1);
      }
      Object.assign(context, { strokeStyle: look.grid, lineWidth: 1 }).stroke();
    }
    clipTo(context, projection);
    /** @type {boolean[]} */
    const mine = whole ? part.sketched : part.painted;
    if (part.is3d) {
      const beneath = panel.resolved(
        (i) => !mine[i] && part.sketched[i] && part.traces[i].type === "surface",
      );
      paintInDepth(
        context,
        panel.resolved((i) => mine[i]),
        beneath,
        projection,
        look,
      );
    } else {
      const from = this.crowded && context === this.context ? this.firstMoving : 0;
      if (from)
        context.drawImage(
          this.#still(mine, projection),
          0,
          0,
          panel.plot.size[0],
          panel.plot.size[1],
        );
      paintFlat(
        context,
        panel.resolved((i) => mine[i] && i >= from),
        projection,
        look,
      );
    }
    context.restore();
    for (const overlay of panel.overlays) {
      context.save();
      overlay(context);
      context.restore();
    }
  }

  /** @type {(mine: boolean[], projection: Projection) => HTMLCanvasElement} */
  #still(mine, projection) {
    const { panel } = this;
    const { canvas, key } = this.#backdrop;
    const { width, height } = this.canvas;
    const now = [panel.frame, mine, width, ...projection.clip, ...projection.toData(0, 0)];
    if (now.every((each, i) => each === key[i])) return canvas;
    this.#backdrop.key = now;
    const context = contextOf(Object.assign(canvas, { width, height }));
    context.setTransform(this.context.getTransform());
    const still = panel.resolved((i) => mine[i] && i < this.firstMoving);
    paintFlat(context, still, projection, panel.look);
    return canvas;
  }
}
