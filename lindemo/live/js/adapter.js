// Everything that reaches into plotly.js's private parts. It is tested on versions 2.35 and 4.

import { Plotly } from "./bundled.js";

/**
 * @typedef {{ x: Float64Array, y: Float64Array, depth: Float64Array }} Pixels
 * @typedef {object} Projection
 * @property {number[]} clip left, top, width and height of the plot area
 * @property {(x: ArrayLike<number>, y: ArrayLike<number>, z: ArrayLike<number>) => Pixels} toPixels
 * @property {(x: number, y: number) => number[]} toData for 2D plots; stays inside the axes
 */

/** @param {number} length */
const blank = (length) => ({
  x: new Float64Array(length),
  y: new Float64Array(length),
  depth: new Float64Array(length),
});

/** @param {any} axis */
function scale(axis) {
  const log = axis.type === "log";
  const [from, to] = axis.range.map(Number);
  const start = axis._offset + axis.l2p(from);
  const slope = (axis.l2p(to) - axis.l2p(from)) / (to - from);
  return {
    /** @type {(values: ArrayLike<number>, out: Float64Array) => void} */
    forward(values, out) {
      for (let i = 0; i < out.length; i++) {
        const value = values[i] ?? NaN;
        out[i] = start + slope * ((log ? Math.log10(value) : value) - from);
      }
    },
    /** @param {number} pixel */
    back(pixel) {
      const inside = Math.max(axis._offset, Math.min(axis._offset + axis._length, pixel));
      const value = from + (inside - start) / slope;
      return log ? 10 ** value : value;
    },
  };
}

/**
 * @param {any} layout
 * @returns {Projection | null}
 */
function flat({ xaxis, yaxis }) {
  if (!xaxis?.l2p || xaxis._offset === undefined) return null;
  const [across, up] = [scale(xaxis), scale(yaxis)];
  return {
    clip: [xaxis._offset, yaxis._offset, xaxis._length, yaxis._length],
    toPixels(x, y) {
      const out = blank(Math.min(x.length, y.length));
      across.forward(x, out.x);
      up.forward(y, out.y);
      return out;
    },
    toData: (x, y) => [across.back(x), up.back(y)],
  };
}

/**
 * @param {any} layout
 * @returns {Projection | null}
 */
function solid(layout) {
  const scene = layout.scene?._scene;
  const camera = scene?.glplot?.cameraParams;
  if (!camera || !scene.dataScale) return null;
  const { l: left, t: top, w: width, h: height } = layout._size;
  const [projection, view, model] = [camera.projection, camera.view, camera.model].map(
    (matrix) => new DOMMatrix([...matrix]),
  );
  const m = projection
    .multiply(view)
    .multiply(model)
    .scale(...scene.dataScale)
    .toFloat64Array();
  return {
    clip: [left, top, width, height],
    toPixels(x, y, z) {
      const out = blank(x.length);
      for (let i = 0; i < x.length; i++) {
        const [a, b, c] = [x[i] ?? NaN, y[i] ?? NaN, z[i] ?? NaN];
        const w = m[3] * a + m[7] * b + m[11] * c + m[15];
        const half = w > 0 ? 0.5 / w : NaN; // What is behind the camera is not drawn.
        out.x[i] = left + width * (0.5 + half * (m[0] * a + m[4] * b + m[8] * c + m[12]));
        out.y[i] = top + height * (0.5 - half * (m[1] * a + m[5] * b + m[9] * c + m[13]));
        out.depth[i] = half * (m[2] * a + m[6] * b + m[10] * c + m[14]);
      }
      return out;
    },
    toData: () => [],
  };
}

/**
 * Return how a drawn plot maps data to pixels, or null if this plotly.js does not tell.
 * @param {any} plot
 */
export function projectionOf(plot) {
  const layout = plot._fullLayout ?? {};
  return layout.scene ? solid(layout) : flat(layout);
}

/** @param {any} plot */
const glplotOf = (plot) => plot._fullLayout?.scene?._scene?.glplot;

/**
 * Call `redraw` in the same frame as each redraw of a 3D scene, and `lost` if its context goes.
 * @param {any} plot
 * @param {() => void} redraw
 * @param {() => void} lost
 */
export function followScene(plot, redraw, lost) {
  const glplot = glplotOf(plot);
  if (!glplot || glplot.oncontextloss === lost) return;
  const render = glplot.onrender;
  glplot.onrender = () => {
    render();
    queueMicrotask(redraw); // The matrices are brought up to date just after this call.
  };
  glplot.oncontextloss = lost;
}

/** @param {any} plot */
export const cameraOf = (plot) => plot._fullLayout?.scene?._scene?.getCamera?.();

/**
 * Empty a plot. Purging alone leaves its WebGL context, of which a page may have only about 16.
 * @param {any} plot
 */
export function release(plot) {
  const gl = glplotOf(plot)?.gl;
  Plotly.purge(plot);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * plotly.js styles the document only, which does not reach into a shadow root such as marimo's.
 * @param {HTMLElement} plot
 */
export function adoptStyles(plot) {
  const root = plot.getRootNode();
  if (!(root instanceof ShadowRoot)) return;
  const rules = [...document.styleSheets]
    .filter(
      ({ ownerNode }) => ownerNode instanceof Element && ownerNode.id.startsWith("plotly.js-style"),
    )
    .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const style =
    root.querySelector("#ld-plotly") ?? root.appendChild(document.createElement("style"));
  style.id = "ld-plotly";
  style.textContent = rules.join("\n");
}
