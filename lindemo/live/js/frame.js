// Where a 2D plot's axes go. plotly is told the same, so it takes over from a sketch with no jump.

import { LEADING, label, widthOf } from "./lettering.js";
import { escaped, unescaped } from "./markup.js";
import { scaleOf, ticksOf } from "./ticks.js";

/**
 * @typedef {import("./lettering.js").Label} Label
 * @typedef {import("./look.js").Look} Look
 * @typedef {{ x: Float64Array, y: Float64Array, depth: Float64Array }} Pixels
 * @typedef {object} Projection
 * @property {number[]} clip left, top, width and height of the plot area
 * @property {import("./ticks.js").Scale[]} scales one for each axis
 * @property {(x: ArrayLike<number>, y: ArrayLike<number>, z: ArrayLike<number>) => Pixels} toPixels
 * @property {(x: number, y: number) => number[]} toData for 2D plots; stays inside the axes
 * @typedef {object} Frame
 * @property {Projection | null} projection null where only plotly can tell, as for dates
 * @property {number[][]} grid lines, as x and y of each end
 * @property {Label[]} labels
 * @property {any} layout for plotly
 * @property {number[]} box left, top, width and height of plotly's drawing
 * @property {import("./camera.js").Vector} [eye] where a 3D plot is seen from
 */

const FLAT = new Float64Array();

/** @param {number} length */
export const blankPixels = (length) => ({
  x: new Float64Array(length),
  y: new Float64Array(length),
  depth: FLAT,
});

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {any} axis */
export const titleOf = (axis) => (axis.visible === false ? "" : unescaped(axis.title.text));

/** @param {any} axis */
export const isLabelled = (axis) => axis.visible !== false && axis.showticklabels !== false;

/**
 * Return the values at which an axis has lines across the plot.
 * @type {(axis: any, ticks: import("./ticks.js").Tick[]) => number[]}
 */
export function gridValues(axis, ticks) {
  if (axis.visible === false) return [];
  const values = axis.showgrid === false ? [] : ticks.map(({ value }) => value);
  const zero = axis.zeroline !== false && Math.abs(scaleOf(axis).toShare(0) - 0.5) <= 0.5;
  return zero && !values.includes(0) ? [...values, 0] : values;
}

/**
 * @param {number[]} clip
 * @param {any[]} axes
 * @returns {Projection}
 */
export function flatProjection(clip, axes) {
  const [left, top, width, height] = clip;
  const scales = axes.map(scaleOf);
  const [across, up] = scales;
  return {
    clip,
    scales,
    toPixels(x, y) {
      const out = blankPixels(Math.min(x.length, y.length));
      across.place(x, out.x, left, width);
      up.place(y, out.y, top + height, -height);
      return out;
    },
    toData: (x, y) => [
      across.fromShare(clamp((x - left) / width, 0, 1)),
      up.fromShare(clamp(1 - (y - top) / height, 0, 1)),
    ],
  };
}

/**
 * Return the least distance between two ticks, in pixels.
 * @type {(axis: any, ticks: import("./ticks.js").Tick[], length: number) => number}
 */
function slotOf(axis, ticks, length) {
  const shares = ticks.map(({ value }) => scaleOf(axis).toShare(value)).sort((a, b) => a - b);
  return length * Math.min(1, ...shares.slice(1).map((share, i) => share - shares[i] || 1));
}

/**
 * Return a label for each tick, or for every few if they would not fit.
 * @type {(ticks: import("./ticks.js").Tick[], role: string, size: number, look: Look,
 *   room: number, wraps: boolean, every: number) => Label[]}
 */
function tickLabels(ticks, role, size, look, room, wraps, every) {
  const others = ticks.map(({ text }) => text);
  return others.map((text, i) =>
    label(i % every ? "" : text, role, size, look, { room, wraps, others }),
  );
}

/**
 * @param {any} layout resolved, with any zoom in its ranges
 * @param {number[]} room width and height
 * @param {Look} look
 * @param {{ fixed: boolean, styled: boolean[], small: boolean, leastLeft: number }} options
 * @returns {Frame}
 */
export function flatFrame(layout, [width, height], look, { fixed, styled, small, leastLeft }) {
  const { zoom } = look;
  const axes = [layout.xaxis, layout.yaxis];
  const [xaxis, yaxis] = axes;
  const size = look.fontSize * (small ? 0.8 : 1);
  const [line, gap] = [size * LEADING, 4 * zoom];
  const others = axes.map(titleOf);
  const [xTitle, yTitle] = [width - 16 * zoom, height - 16 * zoom].map((room, i) =>
    label(others[i], `${"xy"[i]}title`, size, look, { room, others }),
  );
  /** @type {(i: number, ticks: import("./ticks.js").Tick[], labels: Label[]) => any} */
  const forPlotly = (i, ticks, labels) => {
    const text = [xTitle, yTitle][i].lines.map(escaped).join("<br>");
    const axis = { ...axes[i], title: { ...axes[i].title, text: styled[i] ? text : "" } };
    if (styled[i]) return { automargin: true, ...axis };
    return {
      ...axis,
      ...{ automargin: false, scaleanchor: false, tickmode: "array", tickangle: 0 },
      tickvals: ticks.map(({ value }) => value),
      ticktext: labels.map(({ lines, temporary }) => (temporary ? lines.join("") : "")),
    };
  };
  const box = [0, 0, width, height];
  if (!fixed) {
    const both = { xaxis: forPlotly(0, [], []), yaxis: forPlotly(1, [], []) };
    return { projection: null, grid: [], labels: [], layout: { ...layout, ...both }, box };
  }

  // Names along the bottom are given two lines, since they cannot be thinned out as numbers can.
  const xTickHeight = isLabelled(xaxis) ? gap + line * (xaxis.ticktext ? 2 : 1) : 0;
  let top = Math.ceil(small ? 2 : line / 2);
  let down = Math.max(10, height - top - Math.ceil(xTickHeight + xTitle.height + gap));
  const yTicks = ticksOf(yaxis, down, 38 * zoom, () => 1.2 * line);
  const ySlot = slotOf(yaxis, yTicks, down);
  const yEvery = Math.ceil((0.9 * line) / ySlot);
  const yRoom = yaxis.ticktext ? 0.38 * width : Infinity;
  const yShown = isLabelled(yaxis) ? yTicks : [];
  const yLabels = tickLabels(yShown, "ytick", size, look, yRoom, ySlot > 2.1 * line, yEvery);
  const yTickWidth = Math.max(0, ...yLabels.map((each) => each.width + gap));
  // Stacked panels line up if their margins are the same, so these start with room to spare.
  const usual = small ? 2 : (yaxis.automargin === false ? 72 : 50) * zoom;
  let left = Math.ceil(Math.max(usual, leastLeft, yTickWidth + yTitle.height + 1.5 * gap));
  let across = Math.max(10, width - left - Math.ceil(small ? 2 : 12 * zoom));
  const yTitleOffset = left - yTitle.height / 2 - 1;
  if (yaxis.scaleanchor) {
    const [xSpan, ySpan] = axes.map(({ range }) => Math.abs(range[1] - range[0]));
    const aspect = xSpan / ySpan / (yaxis.scaleratio ?? 1);
    const fitted = [Math.min(across, down * aspect), Math.min(down, across / aspect)];
    const [w, h] = fitted.map((length) => Math.max(10, Math.round(length)));
    [left, top] = [left + ((across - w) >> 1), top + ((down - h) >> 1)];
    [across, down] = [w, h];
  }
  const xTicks = ticksOf(xaxis, across, 60 * zoom, (text) => widthOf(text, size, look) + 3 * gap);
  const xSlot = slotOf(xaxis, xTicks, across);
  const xWidest = Math.max(1, ...xTicks.map(({ text }) => widthOf(text, size, look)));
  const xEvery = xaxis.tickvals ? Math.ceil((Math.min(xWidest, 3 * size) + gap) / xSlot) : 1;
  const xRoom = xaxis.ticktext ? xEvery * xSlot - gap : Infinity;
  const xShown = isLabelled(xaxis) ? xTicks : [];
  const xLabels = tickLabels(xShown, "xtick", size, look, xRoom, true, xEvery);

  const projection = flatProjection([left, top, across, down], axes);
  const bottom = top + down;
  const xAt = (/** @type {number} */ value) => left + across * projection.scales[0].toShare(value);
  const yAt = (/** @type {number} */ value) => bottom - down * projection.scales[1].toShare(value);
  xLabels.forEach((each, i) => {
    const x = xAt(xTicks[i].value);
    const inside = clamp(x, each.width / 2, width - each.width / 2);
    const temporary = styled[0] || (!xaxis.ticktext && inside === x);
    Object.assign(each, { x: inside, y: bottom + 4 + 0.05 * size + each.height / 2, temporary });
  });
  // A number that was moved in from the panel's edge gives way to its neighbour.
  for (const [end, next] of xaxis.ticktext ? [] : [xLabels, xLabels.toReversed()]) {
    if (next && Math.abs(end.x - next.x) < (end.width + next.width + gap) / 2) end.lines = [];
  }
  yLabels.forEach((each, i) => {
    const temporary = styled[1] || !yaxis.ticktext;
    Object.assign(each, { x: left - 4 - each.width / 2, y: yAt(yTicks[i].value), temporary });
  });
  Object.assign(xTitle, {
    x: clamp(left + across / 2, xTitle.width / 2, width - xTitle.width / 2),
    y: bottom + xTickHeight + gap / 2 + xTitle.height / 2,
    temporary: styled[0],
  });
  Object.assign(yTitle, {
    x: left - yTitleOffset,
    y: clamp(top + down / 2, yTitle.width / 2, height - yTitle.width / 2),
    angle: -Math.PI / 2,
    temporary: styled[1],
  });
  const crisp = (/** @type {number} */ at) => Math.ceil(at) - 0.5;
  return {
    projection,
    grid: [
      ...gridValues(xaxis, xTicks).map((v) => [crisp(xAt(v)), top, crisp(xAt(v)), bottom]),
      ...gridValues(yaxis, yTicks).map((v) => [left, crisp(yAt(v)), left + across, crisp(yAt(v))]),
    ],
    labels: [xTitle, yTitle, ...xLabels, ...yLabels].filter(({ lines }) => lines.length),
    layout: {
      ...layout,
      margin: { l: left, t: top, r: width - left - across, b: height - bottom, ...layout.margin },
      xaxis: forPlotly(0, xTicks, xLabels),
      yaxis: forPlotly(1, yTicks, yLabels),
    },
    box,
  };
}
