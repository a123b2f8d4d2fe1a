// Draws a 3D plot's traces in depth: what is behind a surface, the surfaces, and then the rest.

import { CROWD, drawable, paintMarks } from "./painter.js";
import { depthGauge, paintSheets, sheetOf } from "./sheets.js";

/**
 * @typedef {import("./frame.js").Pixels} Pixels
 * @typedef {ReturnType<typeof depthGauge>} Gauge
 */

/** A mark no further than this behind a surface, in a box of radius 1, lies on it. */
const TOUCHING = 0.012;
/** A line's depth is tried at about this spacing, in pixels, and less often in a crowd. */
const [STRIDE, CROWDED_STRIDE] = [14, 60];

/**
 * Return the points that are behind a surface and the others, each with NaN in place of the rest.
 * @type {(pixels: Pixels, gauge: Gauge) => Pixels[]}
 */
function splitDots(pixels, gauge) {
  const { x, y, depth } = pixels;
  const [behind, front] = [x.slice(), x.slice()];
  for (let i = 0; i < x.length; i++)
    (gauge(x[i], y[i], depth[i]) > TOUCHING ? front : behind)[i] = NaN;
  return [behind, front].map((kept) => ({ ...pixels, x: kept }));
}

/**
 * Return the stretches of a line that are behind a surface, and the others.
 * @type {(pixels: Pixels, gauge: Gauge) => Pixels[]}
 */
function splitPath(pixels, gauge) {
  const { x, y, depth } = pixels;
  /** @type {number[][][]} */
  const sides = [0, 1].map(() => [[], []]);
  const stride = x.length > 3 * CROWD ? CROWDED_STRIDE : STRIDE;
  let open = -1; // The side whose last stretch ends where the next begins.
  /** @type {(side: number, i: number, from: number, to: number) => void} */
  const add = (side, i, from, to) => {
    const xs = sides[side][0];
    const ys = sides[side][1];
    const dx = x[i + 1] - x[i];
    const dy = y[i + 1] - y[i];
    if (open !== side) {
      xs.push(NaN, x[i] + from * dx);
      ys.push(NaN, y[i] + from * dy);
    }
    xs.push(x[i] + to * dx);
    ys.push(y[i] + to * dy);
    open = side;
  };
  for (let i = 0; i + 1 < x.length; i++) {
    if (!drawable(pixels, i) || !drawable(pixels, i + 1)) {
      open = -1;
      continue;
    }
    const dx = x[i + 1] - x[i];
    const dy = y[i + 1] - y[i];
    const dz = depth[i + 1] - depth[i];
    const count = Math.min(60, Math.ceil((Math.abs(dx) + Math.abs(dy)) / stride) || 1);
    let from = 0;
    let side = -1;
    for (let k = 0; k < count; k++) {
      const t = (k + 0.5) / count;
      const gap = gauge(x[i] + t * dx, y[i] + t * dy, depth[i] + t * dz);
      // Where a line touches a surface, it is on whichever side it was.
      const now = Math.abs(gap) <= TOUCHING ? side : gap > 0 ? 0 : 1;
      if (side >= 0 && now !== side) add(side, i, from, (from = k / count));
      side = now;
    }
    add(side < 0 ? 1 : side, i, from, 1);
  }
  return sides.map(([xs, ys]) => ({ x: new Float64Array(xs), y: new Float64Array(ys), depth }));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {any[]} traces resolved
 * @param {any[]} beneath surfaces that are drawn under this canvas, and so cannot cover a mark
 * @param {import("./frame.js").Projection} projection
 * @param {import("./look.js").Look} look
 */
export function paintInDepth(context, traces, beneath, projection, look) {
  const surfaces = traces.filter(({ type }) => type === "surface");
  const sheets = [...surfaces, ...beneath].map((trace) => sheetOf(trace, projection));
  const gauge = sheets.length ? depthGauge(sheets, projection.clip) : null;
  // A veil alone tints too little for the eye to tell the two sides apart.
  const faded = beneath.length ? 0.3 : 0.55;
  const inFront = traces
    .filter(({ type }) => type !== "surface")
    .map((trace) => {
      const pixels = projection.toPixels(trace.x, trace.y, trace.z);
      const whole = [undefined, pixels];
      const [lined, dotted] = ["lines", "markers"].map((mode) => trace.mode.includes(mode));
      const paths = gauge && lined && !trace.fill ? splitPath(pixels, gauge) : whole;
      const dots = gauge && dotted ? splitDots(pixels, gauge) : whole;
      paintMarks(context, trace, { path: paths[0], dots: dots[0] }, look, faded);
      return () =>
        paintMarks(context, trace, { path: paths[1], dots: dots[1], words: pixels }, look);
    });
  paintSheets(context, sheets.slice(0, surfaces.length));
  for (const paint of inFront) paint();
}
