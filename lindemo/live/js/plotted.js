// What plotly is given to draw for a panel.

import { enlarged, template } from "./look.js";

/**
 * @param {import("./panel.js").Panel} panel
 * @param {import("./frame.js").Frame} frame
 * @returns {import("./plot.js").Figure}
 */
export function plotlyFigure(panel, { layout, box }) {
  const { part, look, store } = panel;
  // These gestures take the whole plot, and a label on hover would get in their way.
  const inert =
    part.small || part.gestures.some((/** @type {any} */ { kind }) => kind !== "handle");
  // A still trace that is on the canvas for the sake of order or depth still answers to hover.
  const hovers = (/** @type {number} */ i) => {
    const trace = part.traces[i];
    const silent = inert || trace.type === "surface" || trace.hoverinfo === "skip";
    return part.painted[i] && !silent && !store.sources(trace).length;
  };
  const unseen = panel.resolved(hovers).map((trace) => ({
    ...trace,
    opacity: 0,
    ...(trace.type === "scatter" && { mode: "none", fill: "none" }),
  }));
  // The blank trace makes plotly draw the axes even when every real trace is on the canvas.
  const blank = { type: part.is3d ? "scatter3d" : "scatter", mode: "none", hoverinfo: "skip" };
  for (const letter of "xyz") {
    // A scene takes its scale from its data, so there the blank trace spans the axes.
    const { range, type } = layout.scene?.[`${letter}axis`] ?? {};
    const ends = Array.from(range ?? [null], (end) => (type === "log" ? 10 ** Number(end) : end));
    Object.assign(blank, { [letter]: ends });
  }
  // plotly keeps and changes what it is given, so it gets a copy.
  const figure = structuredClone({
    data: [...panel.resolved((i) => !part.painted[i]), ...unseen, blank].map((trace) =>
      enlarged({ name: "", ...trace }, look),
    ),
    layout: {
      // Zoom has to be asked for, on the toolbar.
      dragmode: panel.plot.div.layout?.dragmode ?? false,
      ...layout,
      template: template(look, { small: part.small, inert, colorbar: layout.meta?.colorbar }),
    },
  });
  // The panel keeps the zoom and the camera. plotly keeps only which of its tools is in hand.
  const holder = figure.layout.scene ?? figure.layout;
  for (const axis of [holder.xaxis, holder.yaxis, holder.zaxis])
    if (axis?.range) axis.range = Array.from(axis.range);
  for (const each of part.is3d ? [holder] : [holder.xaxis, holder.yaxis]) each.uirevision = false;
  const icon = panel.plot.library.Icons.home;
  const home = { name: "Reset the view", icon, click: () => panel.restoreView() };
  const tools =
    inert || part.is3d
      ? { displayModeBar: false }
      : { modeBarButtons: [["zoom2d", "pan2d", home]] };
  return { ...figure, box, config: { ...tools, doubleClick: false } };
}
