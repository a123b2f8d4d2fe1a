// Surfaces on a canvas: their faces, and how far away they are at each pixel.

import { drawable } from "./painter.js";
import { colorer } from "./palette.js";

/**
 * @typedef {import("./frame.js").Pixels} Pixels
 * @typedef {object} Sheet a surface as it lies on the screen
 * @property {any} trace
 * @property {Pixels} pixels
 * @property {Float64Array} heights
 * @property {number} columns
 * @property {number[]} faces the first corner of each that can be drawn
 */

const CELL = 5; // The side, in pixels, of a square of the screen for which one face is remembered.
/** The memory that gauges use in turn, since a new block in each frame keeps the collector busy. */
let spare = new Float32Array();

/** @type {(trace: any, projection: import("./frame.js").Projection) => Sheet} */
export function sheetOf(trace, projection) {
  const [rows, columns] = [trace.z.length, trace.z[0].length];
  const [xs, ys, heights] = [0, 0, 0].map(() => new Float64Array(rows * columns));
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      xs[i] = trace.x[row]?.[column] ?? trace.x[column];
      ys[i] = trace.y[row]?.[column] ?? trace.y[row];
      heights[i] = trace.z[row][column];
    }
  }
  const pixels = projection.toPixels(xs, ys, heights);
  const faces = [];
  const whole = (/** @type {number} */ a) => drawable(pixels, a) && drawable(pixels, a + 1);
  for (let a = 0; a < (rows - 1) * columns; a++)
    if ((a + 1) % columns && whole(a) && whole(a + columns)) faces.push(a);
  return { trace, pixels, heights, columns, faces };
}

/**
 * Return a function that tells how far a point is behind the nearest sheet, or NaN if clear of all.
 * It is good until the next is made.
 * @param {Sheet[]} sheets
 * @param {number[]} clip
 * @returns {(x: number, y: number, depth: number) => number}
 */
export function depthGauge(sheets, [, , width, height]) {
  const [across, down] = [Math.ceil(width / CELL), Math.ceil(height / CELL)];
  // Each cell holds the depth at its middle and its two slopes, which is exact for a plane.
  if (spare.length < 3 * across * down) spare = new Float32Array(3 * across * down);
  const cells = spare.fill(NaN, 0, 3 * across * down);
  /** @type {(pixels: Pixels, a: number, b: number, c: number) => void} */
  const triangle = ({ x, y, depth }, a, b, c) => {
    const [ux, uy, vx, vy] = [x[b] - x[a], y[b] - y[a], x[c] - x[a], y[c] - y[a]];
    const area = ux * vy - uy * vx;
    const [ud, vd] = [depth[b] - depth[a], depth[c] - depth[a]];
    const [slopeX, slopeY] = [(ud * vy - vd * uy) / area, (vd * ux - ud * vx) / area];
    const left = Math.max(0, Math.ceil(Math.min(x[a], x[b], x[c]) / CELL - 0.5));
    const right = Math.min(across - 1, Math.max(x[a], x[b], x[c]) / CELL - 0.5);
    const top = Math.max(0, Math.ceil(Math.min(y[a], y[b], y[c]) / CELL - 0.5));
    const bottom = Math.min(down - 1, Math.max(y[a], y[b], y[c]) / CELL - 0.5);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const dx = (column + 0.5) * CELL - x[a];
        const dy = (row + 0.5) * CELL - y[a];
        const u = (dx * vy - dy * vx) / area;
        const v = (dy * ux - dx * uy) / area;
        const here = depth[a] + u * ud + v * vd;
        const at = 3 * (row * across + column);
        if (!(u >= 0 && v >= 0 && u + v <= 1) || here >= cells[at]) continue;
        cells[at] = here;
        cells[at + 1] = slopeX;
        cells[at + 2] = slopeY;
      }
    }
  };
  for (const { pixels, faces, columns } of sheets) {
    for (const a of faces) {
      triangle(pixels, a, a + 1, a + columns + 1);
      triangle(pixels, a, a + columns + 1, a + columns);
    }
  }
  return (x, y, depth) => {
    const column = Math.floor(x / CELL);
    const row = Math.floor(y / CELL);
    if (!(column >= 0 && column < across && row >= 0 && row < down)) return NaN;
    const at = 3 * (row * across + column);
    const dx = x - (column + 0.5) * CELL;
    const dy = y - (row + 0.5) * CELL;
    return depth - cells[at] - dx * cells[at + 1] - dy * cells[at + 2];
  };
}

/**
 * Draw the faces of all the sheets from far to near, each shaded by how it is turned.
 * @type {(context: CanvasRenderingContext2D, sheets: Sheet[]) => void}
 */
export function paintSheets(context, sheets) {
  const all = sheets.flatMap(({ trace, pixels, heights, columns, faces }) => {
    const { x, y, depth } = pixels;
    const colorOf = colorer(trace, heights);
    const areas = faces.map((a) => {
      const [b, c, d] = [a + 1, a + columns + 1, a + columns];
      return Math.abs((x[c] - x[a]) * (y[d] - y[b]) - (x[d] - x[b]) * (y[c] - y[a]));
    });
    const usual = areas.reduce((a, b) => a + b, 0) / areas.length;
    const opacity = trace.opacity ?? 1;
    return faces.map((a, i) => ({
      ...{ a, x, y, columns, far: depth[a] + depth[a + columns + 1] },
      color: colorOf((heights[a] + heights[a + columns + 1]) / 2),
      // A face that is turned away covers less of the screen, and is drawn denser, as a veil is.
      alpha: opacity >= 1 ? 1 : Math.min(1, opacity * Math.min(1.8, (usual / areas[i]) ** 0.5)),
    }));
  });
  let last = "";
  context.lineWidth = 1;
  for (const { a, x, y, columns, color, alpha } of all.sort((p, q) => q.far - p.far)) {
    if (color !== last) context.fillStyle = last = color;
    context.globalAlpha = alpha;
    context.beginPath();
    context.moveTo(x[a], y[a]);
    context.lineTo(x[a + 1], y[a + 1]);
    context.lineTo(x[a + columns + 1], y[a + columns + 1]);
    context.lineTo(x[a + columns], y[a + columns]);
    context.fill();
    if (alpha < 1) continue;
    // An opaque face is edged, to close the seams and to show the shape of a sheet of one colour.
    for (const edge of [color, "#0002"]) Object.assign(context, { strokeStyle: edge }).stroke();
  }
  for (const sheet of sheets) if (sheet.trace.opacity < 1) paintMesh(context, sheet);
}

/**
 * Lines along the grid show the shape, and keep a surface that is seen edge-on from vanishing.
 * @type {(context: CanvasRenderingContext2D, sheet: Sheet) => void}
 */
function paintMesh(context, { trace, pixels, heights, columns }) {
  const rows = heights.length / columns;
  context.globalAlpha = Math.min(1, 1.5 * trace.opacity);
  context.strokeStyle = trace.colorscale?.[trace.colorscale.length >> 1][1] ?? "#7f8a9b";
  for (const [count, length, across, along] of [
    [rows, columns, columns, 1],
    [columns, rows, 1, columns],
  ]) {
    const every = Math.ceil((count - 1) / 15);
    for (let k = 0; k < count; k++) {
      if (k % every && k < count - 1) continue;
      context.beginPath();
      for (let j = 0, i = k * across; j < length; j++, i += along) {
        if (j && drawable(pixels, i - along)) context.lineTo(pixels.x[i], pixels.y[i]);
        else context.moveTo(pixels.x[i], pixels.y[i]);
      }
      context.stroke();
    }
  }
}
