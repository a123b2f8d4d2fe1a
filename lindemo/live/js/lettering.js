// Axis titles and tick labels: measured, made to fit, and set as text over the plot.

import { element } from "./dom.js";

/**
 * @typedef {import("./look.js").Look} Look
 * @typedef {object} Label
 * @property {string[]} lines
 * @property {number} size of its type
 * @property {number} width
 * @property {number} height
 * @property {number} x its centre
 * @property {number} y
 * @property {number} angle
 * @property {string} whole the text before it was shortened
 * @property {string} role such as "xtick" or "ztitle"
 * @property {boolean} [temporary] whether plotly writes it, once it has drawn the plot
 */

export const LEADING = 1.2;
const ruler = /** @type {CanvasRenderingContext2D} */ (element("canvas").getContext("2d"));
/** @type {Map<string, number>} */
const widths = new Map();

/** @type {(text: string, size: number, look: Look) => number} */
export function widthOf(text, size, look) {
  const font = `${size}px ${look.font}`;
  let width = widths.get(font + text);
  if (width === undefined) {
    if (widths.size > 5000) widths.clear();
    ruler.font = font;
    widths.set(font + text, (width = ruler.measureText(text).width));
  }
  return width;
}

/**
 * Cut a name to `limit` characters, keeping its start and where it parts from the most alike.
 * @param {string} name
 * @param {number} limit
 * @param {string[]} others
 */
export function shortened(name, limit, others) {
  const letters = [...name];
  if (letters.length <= limit) return name;
  const parting = (/** @type {string} */ other) =>
    [...other].concat("").findIndex((letter, i) => letter !== letters[i]);
  const shared = Math.max(0, ...others.filter((other) => other !== name).map(parting));
  const head = Math.floor((limit - 1) * (shared < limit * 0.6 - 2 ? 0.6 : 0.35));
  const rest = limit - 1 - head;
  const cut = (/** @type {number} */ from, /** @type {number} */ count) =>
    letters.slice(from, from + count).join("");
  if (shared < head || shared >= letters.length - rest)
    return `${cut(0, head)}…${cut(letters.length - rest, rest)}`;
  const word = letters.lastIndexOf(" ", shared) + 1;
  return `${cut(0, head)}…${cut(Math.max(head, word, shared - Math.floor(rest / 2)), rest - 1)}…`;
}

/**
 * Return text as one line or, split where the halves are most even, as two.
 * @param {string} text
 */
function halves(text) {
  const breaks = [...text.matchAll(/[ _/…]/g)].map(({ index }) => index + 1);
  const off = (/** @type {number} */ at) => Math.abs(at - text.length / 2);
  const at = breaks.reduce((a, b) => (off(b) < off(a) ? b : a), text.length);
  return [text.slice(0, at).trim(), text.slice(at)].filter(Boolean);
}

/**
 * Return a label, not yet placed, that is wrapped and then shortened to be no wider than `room`.
 * @param {string} whole
 * @param {string} role
 * @param {number} size
 * @param {Look} look
 * @param {{ room?: number, wraps?: boolean, others?: string[] }} [limits]
 * @returns {Label}
 */
export function label(
  whole,
  role,
  size,
  look,
  { room = Infinity, wraps = true, others = [] } = {},
) {
  const widest = (/** @type {string[]} */ all) =>
    Math.max(0, ...all.map((line) => widthOf(line, size, look)));
  let lines = whole ? [whole] : [];
  let limit = Math.min(whole.length, Math.max(4, Math.ceil((6 * room) / size)));
  for (; widest(lines) > room && limit >= Math.min(4, whole.length); limit--) {
    const text = shortened(whole, limit, others);
    lines = wraps && widest([text]) > room ? halves(text) : [text];
  }
  const [width, height] = [widest(lines), lines.length * size * LEADING];
  return { lines, whole, role, size, width, height, x: 0, y: 0, angle: 0 };
}

/** Shows labels, reusing its elements, since a turning plot moves them in every frame. */
export class Lettering {
  el = element("div", { class: "ld-lettering", "aria-hidden": true });
  /** @type {Label[]} */
  labels = [];

  /** @param {Label[]} labels */
  show(labels) {
    const { el } = this;
    while (el.childElementCount > labels.length) el.lastChild?.remove();
    labels.forEach((now, i) => {
      const [before, text] = [this.labels[i], now.lines.join("\n")];
      if (now === before) return;
      const span = /** @type {HTMLElement} */ (el.children[i] ?? el.appendChild(element("span")));
      if (before?.lines.join("\n") !== text) span.textContent = text;
      if (before?.role !== now.role) span.dataset.role = now.role;
      if (before?.size !== now.size) span.style.fontSize = `${now.size}px`;
      if (text !== now.whole) span.title = now.whole;
      else span.removeAttribute("title");
      const [left, top] = [now.x - now.width / 2, now.y - now.height / 2].map(Math.round);
      span.style.transform = `translate(${left}px, ${top}px) rotate(${now.angle}rad)`;
    });
    this.labels = labels;
  }
}

/**
 * Write labels on a canvas, for a saved picture.
 * @type {(context: CanvasRenderingContext2D, labels: Label[], look: Look) => void}
 */
export function paintLabels(context, labels, look) {
  for (const { lines, size, x, y, angle } of labels) {
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    const font = `${size}px ${look.font}`;
    Object.assign(context, { font, fillStyle: look.ink, textAlign: "center" });
    lines.forEach((line, i) =>
      context.fillText(line, 0, size * (0.35 + LEADING * (i - (lines.length - 1) / 2))),
    );
    context.restore();
  }
}
