// Thousands of upright hairlines of one colour, drawn as one image: a canvas is slow at so many.

import { element } from "./dom.js";

/** How many more lines cover each pixel than the one above it. All 0 between drawings. */
let steps = new Int32Array();
let colors = new Uint32Array();
const sheet = element("canvas");
const sheetContext = /** @type {CanvasRenderingContext2D} */ (
  sheet.getContext("2d", { willReadFrequently: true })
);
const MOST_LAYERS = 255;

/** @type {Map<string, Uint32Array>} */
const palettes = new Map();

/**
 * Return the pixel that each number of coats of a colour makes.
 * @type {(color: string, alpha: number) => Uint32Array}
 */
function shadesOf(color, alpha) {
  const known = palettes.get(`${color} ${alpha}`);
  if (known) return known;
  if (palettes.size > 20) palettes.clear();
  sheetContext.clearRect(0, 0, 1, 1);
  Object.assign(sheetContext, { fillStyle: color }).fillRect(0, 0, 1, 1);
  const pixel = sheetContext.getImageData(0, 0, 1, 1).data;
  const [clear, word] = [1 - (alpha * pixel[3]) / 255, new Uint32Array(pixel.buffer)];
  const shades = new Uint32Array(MOST_LAYERS + 1);
  for (let coats = 1, through = clear; coats <= MOST_LAYERS; coats++, through *= clear) {
    pixel[3] = 255 * (1 - through);
    shades[coats] = word[0];
  }
  palettes.set(`${color} ${alpha}`, shades);
  return shades;
}

export class Columns {
  /** @param {CanvasRenderingContext2D} context scaled and moved, but not turned */
  constructor(context) {
    const { width, height } = context.canvas;
    const { a, d, e, f } = context.getTransform();
    this.context = context;
    this.width = width;
    this.height = height;
    this.scaleX = a;
    this.scaleY = d;
    this.shiftX = e;
    this.shiftY = f;
    this.left = width;
    this.top = height;
    this.right = 0;
    this.bottom = 0;
    if (steps.length < width * (height + 1)) {
      steps = new Int32Array(width * (height + 1));
      colors = new Uint32Array(steps.length);
    }
  }

  /** @type {(x: number, from: number, to: number) => void} */
  add(x, from, to) {
    const column = Math.floor(x * this.scaleX + this.shiftX);
    const top = Math.max(0, Math.round(Math.min(from, to) * this.scaleY + this.shiftY));
    const end = Math.round(Math.max(from, to) * this.scaleY + this.shiftY);
    const bottom = Math.min(this.height, end);
    if (column < 0 || column >= this.width || top >= bottom) return;
    steps[top * this.width + column]++;
    steps[bottom * this.width + column]--;
    if (column < this.left) this.left = column;
    if (column >= this.right) this.right = column + 1;
    if (top < this.top) this.top = top;
    if (bottom > this.bottom) this.bottom = bottom;
  }

  /** @param {string} color */
  paint(color) {
    const { context, left, top, bottom } = this;
    const [across, down] = [this.right - left, bottom - top];
    if (across <= 0) return;
    if (sheet.width < across || sheet.height < down)
      Object.assign(sheet, { width: this.width, height: this.height });
    this.#shade(shadesOf(color, context.globalAlpha));
    const bytes = new Uint8ClampedArray(colors.buffer, 0, 4 * across * down);
    sheetContext.putImageData(new ImageData(bytes, across), 0, 0);
    context.save();
    context.resetTransform();
    context.globalAlpha = 1;
    context.drawImage(sheet, 0, 0, across, down, left, top, across, down);
    context.restore();
  }

  /** @param {Uint32Array} shades */
  #shade(shades) {
    const { left, top, right, bottom, width } = this;
    const across = right - left;
    const coats = new Int32Array(across);
    const shown = new Uint32Array(across);
    for (let row = top; row <= bottom; row++) {
      const changes = steps.subarray(row * width + left, row * width + right);
      for (let i = 0; i < across; i++) {
        if (changes[i] === 0) continue;
        coats[i] += changes[i];
        changes[i] = 0;
        shown[i] = shades[Math.min(coats[i], MOST_LAYERS)];
      }
      colors.set(shown, (row - top) * across);
    }
  }
}
