// Saves a demo's plots, numbers and tables as one PNG, each where the page has put it.

import { element } from "./dom.js";
import { paintLabels } from "./lettering.js";

/** @typedef {import("./panel.js").Panel} Panel */

const SCALE = 2;
const MARGIN = 8;

/**
 * Write a text node line by line, as the page has wrapped it.
 * @type {(context: CanvasRenderingContext2D, node: Text, style: CSSStyleDeclaration) => void}
 */
function copyText(context, node, style) {
  // The `font` shorthand reads as empty once a feature such as tabular numbers is set.
  context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.fillStyle = style.color;
  const range = document.createRange();
  /** @type {{ text: string, left: number, right: number, top: number }[]} */
  const lines = [];
  for (const { 0: letter, index } of node.data.matchAll(/./gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const { left, right, top, width } = range.getBoundingClientRect();
    const line = lines.at(-1);
    if (line && (Math.abs(line.top - top) < 2 || !width)) {
      line.text += letter;
      if (width) line.right = right;
    } else if (width) lines.push({ text: letter, left, right, top });
  }
  for (const { text, left, right, top } of lines) {
    const baseline = top + context.measureText(text).fontBoundingBoxAscent;
    context.fillText(text, left, baseline, right - left + 1);
  }
}

/**
 * Draw an element's background, borders and contents.
 * @type {(context: CanvasRenderingContext2D, el: Element, plots: Map<Element, () => void>) => void}
 */
function copy(context, el, plots) {
  const style = getComputedStyle(el);
  if (
    el.matches("[hidden], button, details:not([open]) > :not(summary)") ||
    style.display === "none" ||
    style.visibility !== "visible"
  )
    return;
  const { left, top, right, bottom, width, height } = el.getBoundingClientRect();
  context.save();
  context.fillStyle = style.backgroundColor;
  context.fillRect(left, top, width, height);
  const rule = parseFloat(style.borderBottomWidth);
  context.fillStyle = style.borderBottomColor;
  context.fillRect(left, bottom - rule, width, rule);
  if (el.matches(".ld-matrix tbody")) {
    Object.assign(context, {
      strokeStyle: getComputedStyle(el, "::after").borderColor,
      lineWidth: 2,
    });
    const bracket = (/** @type {number} */ x, /** @type {number} */ tip) =>
      `M${x + tip} ${top + 1}H${x}V${bottom - 1}h${tip}`;
    context.stroke(new Path2D(bracket(left + 1, 5) + bracket(right - 1, -5)));
  }
  if (style.overflowX !== "visible") {
    context.beginPath();
    context.rect(left, top, width, height);
    context.clip();
  }
  if (plots.has(el)) {
    context.translate(left, top);
    context.scale(width / el.clientWidth, height / el.clientHeight);
    plots.get(el)?.();
  } else if (el instanceof HTMLCanvasElement) context.drawImage(el, left, top, width, height);
  else {
    for (const child of el.childNodes) {
      if (child instanceof Text) copyText(context, child, style);
      else if (child instanceof Element) copy(context, child, plots);
    }
  }
  context.restore();
}

/**
 * Return what draws a panel's plot. plotly is asked only for what a sketch would leave out.
 * @type {(context: CanvasRenderingContext2D, panel: Panel) => Promise<[Element, () => void]>}
 */
async function plotOf(context, panel) {
  const { library, div } = panel.plot;
  const whole = panel.part.complete || panel.sketching;
  const { box, labels } = panel.shownFrame;
  const [left, top, width, height] = box;
  const image = element("img");
  if (!whole) {
    image.src = await library.toImage(div, { width, height, scale: SCALE });
    await image.decode();
  }
  const draw = () => {
    if (!whole) context.drawImage(image, left, top, width, height);
    panel.easel.paint(context, whole);
    paintLabels(
      context,
      labels.filter(({ temporary }) => whole || !temporary),
      panel.look,
    );
  };
  return [panel.stage, draw];
}

/**
 * Return an element's box or, if the layout gives it none, its children's.
 * @type {(el: Element) => DOMRect[]}
 */
const boxesOf = (el) =>
  getComputedStyle(el).display === "contents"
    ? [...el.children].flatMap(boxesOf)
    : [el.getBoundingClientRect()];

/**
 * @param {string} title
 * @param {Panel[]} panels
 * @param {Element} root the demo
 */
export async function savePicture(title, panels, root) {
  const canvas = element("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const drawn = panels.filter(({ el, plot }) => !el.hidden && plot.size[0]);
  const plots = new Map(await Promise.all(drawn.map((panel) => plotOf(context, panel))));
  const regions = [...root.querySelectorAll(".ld-readouts, .ld-panels")];
  const boxes = regions.flatMap(boxesOf).filter(({ height }) => height);
  if (!boxes.length) return;
  const left = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const top = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  canvas.width = SCALE * (Math.max(...boxes.map((box) => box.right)) + MARGIN - left);
  canvas.height = SCALE * (Math.max(...boxes.map((box) => box.bottom)) + MARGIN - top);
  context.fillStyle = getComputedStyle(root).backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(SCALE, 0, 0, SCALE, -left * SCALE, -top * SCALE);
  for (const el of regions) copy(context, el, plots);
  element("a", { href: canvas.toDataURL(), download: `${title}.png` }).click();
}
