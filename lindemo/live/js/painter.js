// Draws plotly traces on a canvas: the part of plotly's language that panel.py lists.

import { unescaped } from "./text.js";

/**
 * @typedef {import("./adapter.js").Projection} Projection
 * @typedef {import("./adapter.js").Pixels} Pixels
 * @typedef {CanvasRenderingContext2D} Context
 * @typedef {{ ink: string, paper: string, font: string, fontSize: number, zoom: number }} Look
 */

/** @type {Record<string, number[]>} */
const DASHES = { dash: [4, 3], dot: [1, 2], dashdot: [4, 2, 1, 2] };
const DEFAULT_COLOR = "#1f83d0";
// Canvases drop or stall on lines that run absurdly far outside them.
const FAR = 1e6;

/** @type {(pixels: Pixels, i: number) => boolean} */
const drawable = ({ x, y }, i) => Math.abs(x[i]) + Math.abs(y[i]) < FAR;

/** @type {(context: Context, trace: any, pixels: Pixels, look: Look) => void} */
function lines(context, trace, pixels, { zoom }) {
  const { x, y } = pixels;
  const { color = DEFAULT_COLOR, width = 2, dash = "" } = trace.line ?? {};
  // One wide path costs far more than its pieces do, while hairlines are quickest in batches.
  const thin = x.length > 3000 ? width / devicePixelRatio : width;
  const batch = !trace.fill && width <= 1 && thin * devicePixelRatio <= 1 ? 50 : 1;
  const finish = () => {
    if (trace.fill) context.fill();
    if (width) context.stroke();
    context.beginPath();
  };
  context.strokeStyle = color;
  context.fillStyle = trace.fillcolor ?? color;
  context.lineWidth = width > 1 ? width * zoom : thin;
  context.setLineDash((DASHES[dash] ?? []).map((length) => length * Math.max(width, 1.5) * zoom));
  context.beginPath();
  let [drawn, pieces] = [0, 0];
  for (let i = 0; i < x.length; i++) {
    if (!drawable(pixels, i)) {
      if (drawn && ++pieces % batch === 0) finish();
      drawn = 0;
    } else if (drawn++) context.lineTo(x[i], y[i]);
    else context.moveTo(x[i], y[i]);
  }
  finish();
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
function markers(context, trace, pixels, { zoom }) {
  const {
    color = trace.line?.color ?? DEFAULT_COLOR,
    size = 6,
    symbol = "circle",
    line,
  } = trace.marker ?? {};
  const [shape, open] = symbol.split("-");
  const outline = OUTLINES[shape];
  const grow = trace.type === "scatter3d" ? 1.7 * zoom : zoom; // As plotly's own 3D markers are.
  context.fillStyle = color;
  context.strokeStyle = open ? color : (line?.color ?? color);
  context.lineWidth = (line?.width || 1) * zoom;
  for (let i = 0; i < pixels.x.length; i++) {
    const [x, y, radius] = [pixels.x[i], pixels.y[i], ((size[i] ?? size) * grow) / 2];
    if (!drawable(pixels, i) || !(radius > 0)) continue;
    // At this size a square passes for a dot, and is several times cheaper.
    if (size <= 3 && !open) {
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      continue;
    }
    context.beginPath();
    if (outline) for (const [dx, dy] of outline) context.lineTo(x + dx * radius, y + dy * radius);
    else context.arc(x, y, radius, 0, 2 * Math.PI);
    context.closePath();
    if (!open) context.fill();
    if (open || line?.width) context.stroke();
  }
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
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

/** @type {(context: Context, trace: any, projection: Projection) => void} */
function bars(context, trace, projection) {
  const lying = trace.orientation === "h";
  const [places, lengths] = lying ? [trace.y, trace.x] : [trace.x, trace.y];
  const half = (trace.width ?? 0.8 * Math.abs(places[1] - places[0] || 1)) / 2;
  context.fillStyle = trace.marker?.color ?? DEFAULT_COLOR;
  for (let i = 0; i < places.length; i++) {
    const [side, reach] = [
      [places[i] - half, places[i] + half],
      [0, lengths[i]],
    ];
    const { x, y } = lying
      ? projection.toPixels(reach, side, [])
      : projection.toPixels(side, reach, []);
    context.fillRect(x[0], y[0], x[1] - x[0], y[1] - y[0]);
  }
}

/**
 * A canvas has no depth test, so faces go from far to near, each shaded by how it is turned.
 * @type {(context: Context, trace: any, projection: Projection) => void}
 */
function surface(context, trace, projection) {
  const [rows, columns] = [trace.z.length, trace.z[0].length];
  const [xs, ys, zs] = [0, 0, 0].map(() => new Float64Array(rows * columns));
  for (let row = 0, i = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, i++) {
      xs[i] = trace.x[row]?.[column] ?? trace.x[column];
      ys[i] = trace.y[row]?.[column] ?? trace.y[row];
      zs[i] = trace.z[row][column];
    }
  }
  const pixels = projection.toPixels(xs, ys, zs);
  const { x, y, depth } = pixels;
  const faces = [];
  let total = 0;
  for (let a = 0; a < (rows - 1) * columns; a++) {
    const corners = [a, a + 1, a + columns + 1, a + columns];
    if ((a + 1) % columns === 0 || !corners.every((i) => drawable(pixels, i))) continue;
    const [, b, c, d] = corners;
    const area = Math.abs((x[c] - x[a]) * (y[d] - y[b]) - (x[d] - x[b]) * (y[c] - y[a]));
    total += area;
    faces.push({ corners, area, depth: depth[a] + depth[c] });
  }
  const opacity = context.globalAlpha;
  context.fillStyle = trace.colorscale[0][1];
  for (const { corners, area } of faces.sort((a, b) => b.depth - a.depth)) {
    // A face that is turned away covers less of the screen, and is drawn denser, as a veil is.
    context.globalAlpha = Math.min(
      1,
      opacity * Math.min(1.8, (total / faces.length / area) ** 0.5),
    );
    context.beginPath();
    for (const i of corners) context.lineTo(x[i], y[i]);
    context.fill();
  }
  // Lines along the grid show the shape, and keep a surface that is seen edge-on from vanishing.
  context.globalAlpha = Math.min(1, 1.5 * opacity);
  context.strokeStyle = trace.colorscale[0][1];
  context.lineWidth = 1;
  for (const [count, length, across, along] of [
    [rows, columns, columns, 1],
    [columns, rows, 1, columns],
  ]) {
    const every = Math.ceil((count - 1) / 15);
    for (let k = 0; k < count; k++) {
      if (k % every && k < count - 1) continue;
      context.beginPath();
      for (let j = 0, i = k * across; j < length; j++, i += along) {
        if (j && drawable(pixels, i - along)) context.lineTo(x[i], y[i]);
        else context.moveTo(x[i], y[i]);
      }
      context.stroke();
    }
  }
}

/**
 * @param {Context} context
 * @param {any} trace with its formulas resolved
 * @param {Projection} projection
 * @param {Look} look
 */
export function paint(context, trace, projection, look) {
  context.globalAlpha = trace.opacity ?? 1;
  context.lineJoin = "round";
  if (trace.type === "surface") return surface(context, trace, projection);
  if (trace.type === "bar") return bars(context, trace, projection);
  const pixels = projection.toPixels(trace.x, trace.y, trace.z);
  const mode = trace.mode ?? (trace.x.length < 20 ? "lines+markers" : "lines");
  if (mode.includes("lines")) lines(context, trace, pixels, look);
  if (mode.includes("markers")) markers(context, trace, pixels, look);
  if (mode.includes("text")) labels(context, trace, pixels, look);
}
