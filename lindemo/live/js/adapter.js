// Everything that reaches into plotly.js's private parts. It is tested on versions 2.35 and 4.
// A panel works without any of them: it tells plotly where the axes go.

import { flatProjection } from "./frame.js";

/**
 * Return how a drawn 2D plot maps data to pixels, as in the middle of a pan or beside a colour bar.
 * @param {any} plot
 * @returns {import("./frame.js").Projection | null} null if this plotly.js does not tell
 */
export function projectionOf(plot) {
  const { xaxis, yaxis } = plot._fullLayout ?? {};
  const clip = [xaxis?._offset, yaxis?._offset, xaxis?._length, yaxis?._length];
  const known = clip.every(Number.isFinite) && [xaxis, yaxis].every(({ type }) => type !== "date");
  return known ? flatProjection(clip, [xaxis, yaxis]) : null;
}

/** @param {any} plot */
const glplotOf = (plot) => plot._fullLayout?.scene?._scene?.glplot;

/** @type {(plot: any, lost: () => void) => void} */
export function onContextLoss(plot, lost) {
  const glplot = glplotOf(plot);
  if (glplot) glplot.oncontextloss = lost;
}

/** How many frames a scene's camera is given to arrive where it was sent. */
const SETTLING = 20;

/**
 * A scene measures its element in every frame, which has the page laid out twice. One that only
 * its owner can turn stops doing so, once it is still, until the returned function is called.
 * @param {any} plot
 * @returns {() => void}
 */
export function letRest(plot) {
  const glplot = glplotOf(plot);
  const camera = glplot?.camera;
  const tick = camera?.tick;
  if (!tick || plot._fullLayout.scene.dragmode) return () => {};
  let still = 0;
  camera.tick = () => {
    glplot.autoResize = still < SETTLING;
    const moved = glplot.autoResize && tick.call(camera);
    still = moved ? 0 : still + 1;
    return moved;
  };
  return () => ([camera.tick, glplot.autoResize] = [tick, true]);
}

/** @param {any} plot */
export const cameraOf = (plot) => plot._fullLayout?.scene?._scene?.getCamera?.();

/**
 * Empty a plot. Purging alone leaves its WebGL context, of which a page may have only about 16.
 * @type {(Plotly: any, plot: any) => void}
 */
export function release(Plotly, plot) {
  const gl = glplotOf(plot)?.gl;
  Plotly.purge(plot);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * plotly.js styles the document only, which does not reach into a shadow root such as marimo's.
 * @param {HTMLElement} plot
 */
export function adoptStyles(plot) {
  const root = plot.getRootNode();
  if (!(root instanceof ShadowRoot)) return;
  const rules = [...document.styleSheets]
    .filter(
      ({ ownerNode }) => ownerNode instanceof Element && ownerNode.id.startsWith("plotly.js-style"),
    )
    .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const style =
    root.querySelector("#ld-plotly") ?? root.appendChild(document.createElement("style"));
  style.id = "ld-plotly";
  style.textContent = rules.join("\n");
}
