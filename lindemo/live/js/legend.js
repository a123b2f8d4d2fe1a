// A panel's legend, in the page's own text above the plot.

import { element } from "./dom.js";
import { blankPixels } from "./frame.js";
import { shortened } from "./lettering.js";
import { unescaped } from "./markup.js";
import { paintMarks } from "./painter.js";

/** The characters that a legend's names share, and the fewest that any name is cut to. */
const [ROOM, SHORTEST] = [150, 24];

/** @param {any} style a marker or a surface */
function typicalColor({ color, colorscale }) {
  const first = Array.isArray(color) ? color[0] : color;
  return typeof first === "string" ? first : (colorscale?.[colorscale.length >> 1][1] ?? "#7f8a9b");
}

/**
 * Draw a sample of a trace with the painter, so that it matches the mark.
 * @type {(canvas: HTMLCanvasElement, trace: any, look: import("./look.js").Look) => void}
 */
function paintSwatch(canvas, trace, look) {
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.reset();
  const color = typicalColor(trace.marker ?? trace);
  if (!trace.type.startsWith("scatter") || (trace.fill ?? "none") !== "none") {
    context.globalAlpha = Math.max(0.3, trace.opacity ?? 1);
    context.fillStyle = trace.fillcolor ?? color;
    return context.fillRect(8, 2, 28, 24);
  }
  const [path, dots] = [[2, 42], [22]].map((x) => ({
    ...blankPixels(x.length),
    x: new Float64Array(x),
    y: new Float64Array(x.length).fill(14),
  }));
  const { width = 2, dash = "solid" } = trace.line ?? {};
  const line = { color, ...trace.line, width: width > 2 && dash === "solid" ? 3 : 1.5 };
  const symbol = typeof trace.marker?.symbol === "string" ? trace.marker.symbol : "circle";
  const marker = { line: trace.marker?.line, color, symbol, size: 8 };
  const sample = { type: "scatter", x: [], mode: trace.mode ?? "markers", line, marker };
  paintMarks(context, sample, { path, dots }, { ...look, zoom: 2 });
}

/**
 * Return the legend's entries, and what to call when the panel has concealed or revealed traces.
 * @param {import("./panel.js").Panel} panel
 */
export function legend(panel) {
  const { store, part } = panel;
  /** @type {any[]} */
  const traces = part.traces;
  const listed = [...traces.keys()].filter((i) => traces[i].name && traces[i].showlegend !== false);
  const limit = Math.max(SHORTEST, Math.floor(ROOM / Math.max(listed.length, 3)));
  const entries = listed.map((i) => {
    const [swatch, name] = [element("canvas", { width: 44, height: 28 }), element("span")];
    const { type, mode, fill, fillcolor, line, colorscale, marker } = traces[i];
    // Colours for each point would have the swatch drawn anew in every frame.
    const color = marker?.colorscale ? undefined : marker?.color;
    const style = { type, mode, fill, fillcolor, line, colorscale };
    const sample = { ...style, marker: marker && { ...marker, color, size: 0, opacity: 1 } };
    const opacity = store.resolve(traces[i].opacity);
    store.watch(sample, () =>
      paintSwatch(swatch, { ...store.resolve(sample), opacity }, panel.look),
    );
    return { i, name, el: element("span", { class: "ld-key" }, swatch, name) };
  });
  const update = () => {
    const names = listed.map((i) => unescaped(store.resolve(traces[i].name)));
    entries.forEach(({ i, name, el }, k) => {
      const text = shortened(names[k], limit, names);
      if (name.textContent !== text) name.textContent = text;
      if (text !== names[k]) el.title = names[k];
      else el.removeAttribute("title");
      // A hidden entry keeps its room, or the plot would jump when the legend wraps anew.
      el.classList.toggle("ld-unlisted", !panel.shows(i));
    });
  };
  store.watch(
    listed.map((i) => [traces[i].name, traces[i].visible, traces[part.owners[i]].visible]),
    update,
  );
  return { entries: entries.map(({ el }) => el), update };
}
