// An ordinary plotly figure in an exported page, in the page's own colours.

import { cameraOf } from "./adapter.js";
import { Plot } from "./plot.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
const CLEAR = "rgba(0,0,0,0)";
const HEIGHT = 450; // plotly's own default.
const WEBGL = /3d$|gl$|^(surface|cone|streamtube|volume|isosurface|splom|parcoords)$/;

/**
 * Lay `over` on `under`, key by key.
 * @type {(under: any, over: any) => any}
 */
const merged = (under, over) =>
  typeof over === "object"
    ? {
        ...under,
        ...Object.fromEntries(Object.keys(over).map((k) => [k, merged(under?.[k], over[k])])),
      }
    : over;

/**
 * Return a figure's template, changed to suit the page. What its own layout says still wins.
 * @param {HTMLElement} el
 * @param {any} own the figure's layout
 */
function pageTemplate(el, own) {
  const { color, fontFamily } = getComputedStyle(el);
  const grid = dark.matches ? "#363d48" : "#dfe3e8";
  const lines = { gridcolor: grid, linecolor: grid, zerolinecolor: grid };
  const axis = { ...lines, automargin: true };
  const wall = { ...lines, backgroundcolor: CLEAR };
  const narrow = el.clientWidth < 500;
  // From plotly's own viewpoint, the axes' titles are cut off.
  const away = narrow ? 2.15 : 1.55;
  const eye = { x: away, y: away, z: 0.7 * away };
  const camera = own.scene?.camera ? {} : { eye, center: { z: -0.15 } };
  const layout = {
    font: { color, family: fontFamily },
    paper_bgcolor: getComputedStyle(document.documentElement).backgroundColor,
    plot_bgcolor: CLEAR,
    margin: { l: 20, r: 20, b: 20, t: own.title || own.annotations ? 60 : 30 },
    // A finger on a flat plot should scroll the page. The toolbar still offers zoom.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
    // A legend at the side would leave a phone little room for the plot.
    legend: narrow ? { orientation: "h", yref: "container", y: 0, yanchor: "bottom" } : {},
    xaxis: axis,
    yaxis: axis,
    scene: { camera, dragmode: "turntable", bgcolor: CLEAR, xaxis: wall, yaxis: wall, zaxis: wall },
    polar: { bgcolor: CLEAR, angularaxis: lines, radialaxis: lines },
    annotationdefaults: { arrowcolor: color },
    shapedefaults: { line: { color } },
    // plotly paints an active button nearly white in any theme.
    updatemenudefaults: { bgcolor: "#fff", font: { color: "#1d232b" } },
  };
  const cells = { fill: { color: CLEAR }, line: { color: grid } };
  return {
    layout: merged(own.template?.layout, layout),
    data: { ...own.template?.data, table: [{ cells, header: cells }] },
  };
}

/**
 * @param {HTMLElement} el
 * @param {import("./plot.js").Figure & { frames?: object[] }} figure
 */
export function showFigure(el, { data, layout = {}, config, frames }) {
  el.replaceChildren();
  el.style.height = `${layout.height ?? HEIGHT}px`;
  if (layout.width) el.style.maxWidth = `min(100%, ${layout.width}px)`;
  el.role = "figure";
  el.ariaLabel = layout.title?.text ?? "A plotly figure";

  /** Where the user had turned it to when it last gave up its WebGL context. @type {any} */
  let camera;
  const figure = () => {
    // A figure with its own background has chosen its text to match.
    const own = layout.paper_bgcolor && layout.paper_bgcolor.replaceAll(" ", "") !== CLEAR;
    const template = own ? layout.template : pageTemplate(el, layout);
    camera = cameraOf(plot.div) ?? camera;
    const turned = camera && { scene: { ...layout.scene, camera } };
    return { data, layout: structuredClone({ ...layout, ...turned, template }), config };
  };
  /** @param {import("./plot.js").Figure | null} shown */
  const drawn = (shown) => {
    el.toggleAttribute("data-drawn", Boolean(shown));
    if (!shown) camera = cameraOf(plot.div) ?? camera;
    else if (frames) plot.library.addFrames(plot.div, frames);
  };
  const webgl = data.some((trace) => WEBGL.test(trace.type));
  const plot = new Plot(el, { webgl, figure, drawn }, new AbortController().signal);
  dark.addEventListener("change", () => plot.update());
}
