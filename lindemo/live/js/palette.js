// Colours for values, by a plotly colorscale.

import { element } from "./dom.js";

const STEPS = 128;
/** @type {Map<string, string[]>} */
const palettes = new Map();

/** @param {[number, string][]} colorscale */
function paletteOf(colorscale) {
  const known = palettes.get(String(colorscale));
  if (known) return known;
  const context = /** @type {CanvasRenderingContext2D} */ (
    element("canvas", { width: STEPS, height: 1 }).getContext("2d", { willReadFrequently: true })
  );
  const gradient = context.createLinearGradient(0.5, 0, STEPS - 0.5, 0);
  for (const [share, color] of colorscale) gradient.addColorStop(share, color);
  context.fillStyle = gradient;
  context.fillRect(0, 0, STEPS, 1);
  const { data } = context.getImageData(0, 0, STEPS, 1);
  const palette = Array.from({ length: STEPS }, (_, i) => {
    const [red, green, blue, alpha] = data.subarray(4 * i);
    return `rgba(${red},${green},${blue},${alpha / 255})`;
  });
  palettes.set(String(colorscale), palette);
  return palette;
}

/**
 * Return a function from a value to its colour. Ends that are not given are those of `values`.
 * @param {{ colorscale?: [number, string][], cmin?: number, cmax?: number }} style
 * @param {Iterable<number>} values
 * @returns {(value: number) => string}
 */
export function colorer({ colorscale = [[0, "#7f8a9b"]], cmin, cmax }, values) {
  if (colorscale.every(([, color]) => color === colorscale[0][1])) return () => colorscale[0][1];
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < least) least = value;
    if (value > most) most = value;
  }
  const [low, high] = cmin === undefined || cmax === undefined ? [least, most] : [cmin, cmax];
  const palette = paletteOf(colorscale);
  return (value) => {
    const share = high > low ? Math.max(0, Math.min(1, (value - low) / (high - low))) : 0.5;
    return palette[Math.round(share * (STEPS - 1))] ?? "#7f8a9b";
  };
}

/**
 * Return a function from a mark's position in its trace to its colour.
 * @param {any} marker
 * @returns {(i: number) => string}
 */
export function markerColors(marker) {
  const { color } = marker;
  if (typeof color === "string") return () => color;
  const values = typeof color === "number" ? [color] : color;
  if (typeof values[0] === "string") return (i) => values[i];
  const colorOf = colorer(marker, values);
  return (i) => colorOf(values[i] ?? values[0]);
}
