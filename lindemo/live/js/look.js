// How plots look: the page's colours and type size as a plotly template, and the legend.

import { element } from "./dom.js";
import { paint } from "./painter.js";
import { unescaped } from "./text.js";

/** @typedef {import("./painter.js").Look & { grid: string }} Look */

const BASE_FONT_SIZE = 14;

/**
 * @param {HTMLElement} el
 * @returns {Look}
 */
export function lookOf(el) {
  const style = getComputedStyle(el);
  const [ink, paper, grid] = ["ink", "paper", "grid"].map((name) =>
    style.getPropertyValue(`--ld-${name}`),
  );
  const zoom = parseFloat(style.fontSize) / BASE_FONT_SIZE;
  return { ink, paper, grid, zoom, font: style.fontFamily, fontSize: 13 * zoom };
}

/**
 * Return defaults, over which anything in a panel's own layout wins.
 * @param {any} part
 * @param {Look} look
 */
export function template({ solid, small, gesture, layout }, { ink, grid, font, fontSize, zoom }) {
  const axis = { gridcolor: grid, linecolor: grid, zerolinecolor: grid, exponentformat: "SI" };
  const flatAxis = {
    ...axis,
    automargin: true,
    ticklabelstandoff: 3,
    title: { standoff: 6 * zoom, font: { size: fontSize } },
    fixedrange: Boolean(gesture || small),
  };
  const tickfont = { size: fontSize * 0.85 };
  const solidAxis = {
    ...axis,
    showbackground: false,
    showspikes: false,
    nticks: 6,
    tickfont,
    title: { font: { size: fontSize } },
  };
  // Margins that cannot grow start with room for long labels.
  const margins = layout.yaxis?.automargin === false ? [72, 22, 8, 48] : [50, 10, 6, 40];
  const [l, r, t, b] = (solid ? [0, 0, 0, 0] : small ? [2, 2, 2, 2] : margins).map(
    (size) => size * zoom,
  );
  return {
    layout: {
      font: { family: font, size: fontSize * (small ? 0.8 : 1), color: ink },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l, r, t, b },
      showlegend: false,
      hovermode: gesture || small ? false : "closest",
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "#7f8a9b", activecolor: ink },
      xaxis: flatAxis,
      yaxis: flatAxis,
      scene: { xaxis: solidAxis, yaxis: solidAxis, zaxis: solidAxis },
    },
  };
}

/**
 * Make a trace's markers and lines grow with the type, as the canvas's do.
 * @param {any} trace
 * @param {Look} look
 */
export function enlarged(trace, { zoom }) {
  const { marker, line } = trace;
  return {
    ...trace,
    ...(typeof marker?.size === "number" && { marker: { ...marker, size: marker.size * zoom } }),
    ...(line?.width > 1 && { line: { ...line, width: line.width * zoom } }),
  };
}

/** @param {any} trace */
export const isListed = (trace) => Boolean(trace.name) && trace.showlegend !== false;

/**
 * Return a legend entry, drawn by the painter so that it matches the mark.
 * @param {any} trace resolved
 */
function swatch(trace) {
  const canvas = element("canvas", { width: 44, height: 28 });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  const mode = (trace.mode ?? "lines").replace("text", "");
  if (!trace.type.startsWith("scatter") || trace.fill) {
    context.globalAlpha = trace.opacity ?? 1;
    context.fillStyle =
      trace.fillcolor ?? trace.marker?.color ?? trace.colorscale?.[0][1] ?? "#7f8a9b";
    context.fillRect(8, 2, 28, 24);
    return canvas;
  }
  const x = new Float64Array(mode.includes("lines") ? [2, 22, 42] : [22]);
  const pixels = { x, y: x.map(() => 14), depth: x };
  const line = {
    ...trace.line,
    width: trace.line?.width > 2 && trace.line.dash === "solid" ? 3 : 1.5,
  };
  const sample = { type: "scatter", mode, line, marker: { ...trace.marker, size: 8 } };
  const look = { ink: "", paper: "", font: "", fontSize: 0, zoom: 2 };
  paint(context, sample, { clip: [], toPixels: () => pixels, toData: () => [] }, look);
  return canvas;
}

/**
 * @param {import("./store.js").Store} store
 * @param {any[]} traces
 */
export function legend(store, traces) {
  return traces.filter(isListed).map((trace) => {
    const name = new Text();
    const el = element("span", { class: "ld-key" }, swatch(store.resolve(trace)), name);
    store.watch([trace.name, trace.visible], () => {
      name.data = unescaped(store.resolve(trace.name));
      // A hidden entry keeps its room, or the plot would jump when the legend wraps anew.
      el.classList.toggle("ld-unlisted", !store.resolve(trace.visible ?? true));
    });
    return el;
  });
}
