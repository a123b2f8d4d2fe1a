// How plots look: the page's colours and type size, and those as a plotly template.

/**
 * @typedef {object} Look
 * @property {string} ink
 * @property {string} paper
 * @property {string} grid
 * @property {string} model
 * @property {string} font
 * @property {number} fontSize
 * @property {number} zoom how much larger than usual everything is, as in Present
 * @property {boolean} [hasty] whether marks are for one frame of a drag that cannot keep up
 */

const BASE_FONT_SIZE = 14;

/**
 * @param {HTMLElement} el
 * @returns {Look}
 */
export function lookOf(el) {
  const style = getComputedStyle(el);
  const [ink, paper, grid, model] = ["ink", "paper", "grid", "model"].map((name) =>
    style.getPropertyValue(`--ld-${name}`),
  );
  const zoom = parseFloat(style.fontSize) / BASE_FONT_SIZE || 1;
  return { ink, paper, grid, model, zoom, font: style.fontFamily, fontSize: 13 * zoom };
}

/**
 * Return defaults, over which anything in a panel's own layout wins.
 * @param {Look} look
 * @param {{ small: boolean, inert: boolean, colorbar?: object }} options
 */
export function template({ ink, grid, font, fontSize, zoom }, { small, inert, colorbar = {} }) {
  const axis = { gridcolor: grid, linecolor: grid, zerolinecolor: grid, exponentformat: "e" };
  const title = { font: { size: fontSize } };
  const flatAxis = {
    ...axis,
    ticklabelstandoff: 3,
    title: { ...title, standoff: 6 * zoom },
    fixedrange: inert,
  };
  const sceneAxis = {
    ...axis,
    ...{
      showbackground: false,
      showspikes: false,
      nticks: 6,
      title,
      gridwidth: 2,
      zerolinewidth: 2,
    },
    tickfont: { size: fontSize * 0.85 },
  };
  const [l, r, t, b] = (small ? [2, 2, 2, 2] : [50, 10, 6, 40]).map((size) => size * zoom);
  const scaled = [{ colorbar }];
  return {
    layout: {
      font: { family: font, size: fontSize * (small ? 0.8 : 1), color: ink },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l, r, t, b },
      showlegend: false,
      hovermode: inert ? false : "closest",
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "#7f8a9b", activecolor: ink },
      coloraxis: { colorbar },
      xaxis: flatAxis,
      yaxis: flatAxis,
      scene: { xaxis: sceneAxis, yaxis: sceneAxis, zaxis: sceneAxis },
    },
    data: { surface: scaled, mesh3d: scaled, cone: scaled, scatter3d: [{ marker: { colorbar } }] },
  };
}

/**
 * Make a trace's markers and lines grow with the type, as the canvas's do.
 * @param {any} trace
 * @param {Look} look
 */
export function enlarged(trace, { zoom }) {
  const { marker, line } = trace;
  const grow = (/** @type {number} */ size) => size * zoom;
  const size = marker?.size?.map?.(grow) ?? grow(marker?.size);
  return {
    ...trace,
    ...(marker?.size && { marker: { ...marker, size } }),
    ...(line?.width > 1 && { line: { ...line, width: grow(line.width) } }),
  };
}
