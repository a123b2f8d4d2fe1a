// Draws plotly traces on a canvas: the part of plotly's language that painted.py lists.

import { Columns } from "./columns.js";
import { unescaped } from "./markup.js";
import { markerColors } from "./palette.js";

/**
 * @typedef {import("./frame.js").Projection} Projection
 * @typedef {import("./frame.js").Pixels} Pixels
 * @typedef {import("./look.js").Look} Look
 * @typedef {CanvasRenderingContext2D} Context
 */

/** @type {Record<string, number[]>} */
const DASHES = { dot: [1, 1], dash: [3, 3], dashdot: [3, 1, 1, 1] };
// Canvases drop or stall on lines that run absurdly far outside them.
const FAR = 1e6;
/** Past this many points, marks are drawn in the quickest way and not the finest. */
export const CROWD = 1000;

/** @type {(pixels: Pixels, i: number) => boolean} */
export const drawable = ({ x, y }, i) => Math.abs(x[i]) + Math.abs(y[i]) < FAR;

/** @type {(context: Context, trace: any, pixels: Pixels, look: Look) => void} */
function lines(context, trace, pixels, { zoom }) {
  const { x, y } = pixels;
  const { color, width = 2, dash = "" } = trace.line;
  const filled = trace.fill === "toself";
  // One wide path costs far more than its pieces do, while hairlines are quickest in batches.
  const thin = trace.x.length > 3 * CROWD ? width / devicePixelRatio : width;
  const batch = !filled && width <= 1 && thin * devicePixelRatio <= 1 ? 50 : 1;
  const finish = () => {
    if (filled) {
      // With no colour of its own, a fill is the line's at half strength.
      context.globalAlpha = trace.fillcolor ? alpha : alpha / 2;
      context.fill();
      context.globalAlpha = alpha;
    }
    if (width && trace.mode.includes("lines")) context.stroke();
    context.beginPath();
  };
  const alpha = context.globalAlpha;
  context.strokeStyle = color;
  context.fillStyle = trace.fillcolor ?? color;
  context.lineWidth = width > 1 ? width * zoom : thin;
  context.setLineDash((DASHES[dash] ?? []).map((length) => length * Math.max(width * zoom, 3)));
  context.beginPath();
  // In a crowd, an upright hairline is quicker still as a column of whole pixels.
  const crowded = batch > 1 && trace.x.length > 3 * CROWD && !DASHES[dash];
  const columns = crowded ? new Columns(context) : null;
  let [drawn, pieces] = [0, 0];
  for (let i = 0; i < x.length; i++) {
    if (!drawable(pixels, i)) {
      if (drawn && ++pieces % batch === 0) finish();
      drawn = 0;
    } else if (columns && !drawn && Math.abs(x[i + 1] - x[i]) < 2 && !drawable(pixels, i + 2)) {
      columns.add(x[i], y[i], y[++i]);
    } else if (drawn++) context.lineTo(x[i], y[i]);
    else context.moveTo(x[i], y[i]);
  }
  finish();
  columns?.paint(color);
  context.setLineDash([]);
}

/** @type {Record<string, number[][]>} */
const OUTLINES = {
  square: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ],
  diamond: [
    [0, -1.3],
    [1.3, 0],
    [0, 1.3],
    [-1.3, 0],
  ],
  x: [
    [0, -0.5],
    [0.6, -1.1],
    [1.1, -0.6],
    [0.5, 0],
    [1.1, 0.6],
    [0.6, 1.1],
    [0, 0.5],
    [-0.6, 1.1],
    [-1.1, 0.6],
    [-0.5, 0],
    [-1.1, -0.6],
    [-0.6, -1.1],
  ],
};

/** @type {(context: Context, trace: any, pixels: Pixels, look: Look) => void} */
function markers(context, trace, pixels, { zoom, hasty }) {
  const { size = 6, symbol = "circle", opacity = 1, line } = trace.marker;
  const [shape, open] = symbol.split("-");
  const outline = OUTLINES[shape];
  const grow = trace.type === "scatter3d" ? 1.7 * zoom : zoom; // As plotly's own 3D markers are.
  const [colorAt, alpha] = [markerColors(trace.marker), context.globalAlpha];
  // In a crowd a small square passes for a dot, and is several times cheaper.
  const crowded = !open && !outline && pixels.x.length > (hasty ? CROWD / 5 : CROWD);
  const roughUpTo = crowded ? (hasty ? 6 : 3) : 0;
  const [sizes, opacities] = [size, opacity].map((each) => typeof each === "object" && each);
  let [color, strength] = ["", NaN];
  context.lineWidth = (line?.width || 1) * zoom;
  for (let i = 0; i < pixels.x.length; i++) {
    const x = pixels.x[i];
    const y = pixels.y[i];
    const radius = ((sizes ? sizes[i] : size) * grow) / 2;
    if (!drawable(pixels, i) || !(radius > 0)) continue;
    if (color !== colorAt(i)) {
      context.fillStyle = color = colorAt(i);
      context.strokeStyle = open ? color : (line?.color ?? color);
    }
    if (strength !== (opacities ? opacities[i] : opacity)) {
      strength = opacities ? opacities[i] : opacity;
      context.globalAlpha = alpha * Math.min(1, strength > 0 ? strength : 0);
    }
    if ((sizes ? sizes[i] : size) <= roughUpTo) {
      const side = Math.min(Math.round(2 * radius), Math.ceil(1.6 * radius)) || 1;
      context.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
      continue;
    }
    context.beginPath();
    if (outline) for (const [dx, dy] of outline) context.lineTo(x + dx * radius, y + dy * radius);
    else context.arc(x, y, radius, 0, 2 * Math.PI);
    if (outline) context.closePath();
    if (!open) context.fill();
    if (open || line?.width) context.stroke();
  }
  context.globalAlpha = alpha;
}

/** @type {(context: Context, trace: any, pixels: Pixels, look: Look) => void} */
function labels(context, trace, pixels, look) {
  const position = trace.textposition ?? "";
  const size = trace.textfont?.size ? trace.textfont.size * look.zoom : look.fontSize;
  const [dx, dy] = [
    ["left", "right"],
    ["top", "bottom"],
  ].map(([before, after]) => +position.includes(after) - +position.includes(before));
  context.font = `${size}px ${look.font}`;
  context.textAlign = /** @type {const} */ (["right", "center", "left"])[dx + 1];
  context.textBaseline = "middle";
  context.fillStyle = trace.textfont?.color ?? look.ink;
  context.strokeStyle = look.paper;
  context.lineWidth = 3;
  for (let i = 0; i < pixels.x.length; i++) {
    const text = unescaped(
      String((typeof trace.text === "object" ? trace.text[i] : trace.text) ?? ""),
    );
    const [x, y] = [pixels.x[i] + dx * size * 0.5, pixels.y[i] + dy * size * 0.9];
    if (!drawable(pixels, i)) continue;
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

/** @type {(context: Context, trace: any, projection: Projection) => void} */
function bars(context, trace, projection) {
  const lying = trace.orientation === "h";
  const [places, lengths] = lying ? [trace.y, trace.x] : [trace.x, trace.y];
  const gaps = places
    .toSorted()
    .map(
      (/** @type {number} */ at, /** @type {number} */ i, /** @type {number[]} */ all) =>
        at - all[i - 1],
    );
  const closest = Math.min(...gaps.filter(Boolean));
  const half = (trace.width ?? 0.8 * (closest < Infinity ? closest : 1)) / 2;
  const colorAt = markerColors(trace.marker);
  const { opacity = 1, line } = trace.marker;
  const alpha = context.globalAlpha;
  context.strokeStyle = line?.color ?? "#444";
  context.lineWidth = line?.width || 1;
  for (let i = 0; i < places.length; i++) {
    const [side, reach] = [
      [places[i] - half, places[i] + half],
      [0, lengths[i]],
    ];
    const { x, y } = lying
      ? projection.toPixels(reach, side, [])
      : projection.toPixels(side, reach, []);
    context.fillStyle = colorAt(i);
    context.globalAlpha = alpha * (opacity[i] ?? opacity);
    context.fillRect(x[0], y[0], x[1] - x[0], y[1] - y[0]);
    if (line?.width) context.strokeRect(x[0], y[0], x[1] - x[0], y[1] - y[0]);
  }
}

/**
 * Draw a scatter trace's line along `path`, its markers at `dots` and its text at `words`.
 * @param {Context} context
 * @param {any} trace with its formulas resolved
 * @param {{ path?: Pixels, dots?: Pixels, words?: Pixels }} places
 * @param {Look} look
 * @param {number} [strength] a share of its own opacity
 */
export function paintMarks(context, trace, { path, dots, words }, look, strength = 1) {
  const { mode, opacity = 1 } = trace;
  context.globalAlpha = strength * Math.min(1, opacity > 0 ? opacity : 0);
  context.lineJoin = "round";
  if (path && (mode.includes("lines") || trace.fill)) lines(context, trace, path, look);
  if (dots && mode.includes("markers")) markers(context, trace, dots, look);
  if (words && mode.includes("text")) labels(context, trace, words, look);
}

/**
 * Draw a 2D plot's traces, each over the last.
 * @type {(context: Context, traces: any[], projection: Projection, look: Look) => void}
 */
export function paintFlat(context, traces, projection, look) {
  for (const trace of traces) {
    if (trace.type === "bar") {
      context.globalAlpha = trace.opacity ?? 1;
      bars(context, trace, projection);
    } else {
      const pixels = projection.toPixels(trace.x, trace.y, []);
      paintMarks(context, trace, { path: pixels, dots: pixels, words: pixels }, look);
    }
  }
}
