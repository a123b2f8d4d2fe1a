// Building elements. Text only ever goes in as text nodes, so it is never read as markup.

import { formatNumber, widest } from "./text.js";

/** @typedef {import("./store.js").Store} Store */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} [attributes]
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const el = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined && value !== false)
      el.setAttribute(name, String(value));
  }
  el.append(...children);
  return el;
}

/**
 * @param {string | Node} label
 * @param {string} name
 * @param {(event: MouseEvent) => void} press
 */
export function button(label, name, press) {
  const el = element("button", { type: "button", "data-action": name }, label);
  el.addEventListener("click", press);
  return el;
}

/** Return a quiet line about the demo itself, which takes no room while it is empty. */
export const notice = (text = "") =>
  element("div", { class: "ld-notice", role: "status" }, ...(text ? [text] : []));

/**
 * Return a node that shows live text, and keeps it up to date.
 * @param {Store} store
 * @param {import("./store.js").Tree} tree
 * @param {{ urgent?: boolean }} [pace] of a text that is one number
 * @returns {Node}
 */
export function liveText(store, tree, pace) {
  if (tree === null || typeof tree !== "object") return new Text(String(tree ?? ""));
  if ("$text" in tree) {
    return element(
      "span",
      { class: "ld-phrase" },
      ...tree.$text.map((/** @type {any} */ piece) => liveText(store, piece)),
    );
  }
  if ("$pick" in tree) {
    const options = tree.options.map((/** @type {any} */ option) => liveText(store, option));
    const el = element("span");
    store.watch(tree.$pick, () => {
      const chosen = options[Math.floor(store.number(tree.$pick))] ?? "";
      if (el.firstChild !== chosen) el.replaceChildren(chosen);
    });
    return el;
  }
  const { $number = tree, format = ".4g", name } = tree;
  const text = new Text();
  const el = element("span", { class: "ld-number", "data-readout": name }, text);
  let widest = 0;
  /** @type {number | undefined} */
  let shown;
  const write = () => {
    const value = store.number($number);
    if (Object.is(value, shown)) return;
    shown = value;
    el.dataset.value = String(value);
    const written = formatNumber(value, format);
    if (written === text.data) return;
    text.data = written;
    // A number keeps the most room that it has needed, so its neighbours do not jitter.
    const width = written.length - 0.5 * (written.match(/[. ]/g)?.length ?? 0);
    if (width > widest) el.style.minWidth = `${(widest = width)}ch`;
  };
  store.watch($number, write, pace);
  return el;
}

/**
 * Return live text as it reads now, in nodes that will not follow the controls.
 * @param {Store} store
 * @param {import("./store.js").Tree} tree
 * @returns {(Node | string)[]}
 */
export function stillText(store, tree) {
  if (tree === null || typeof tree !== "object") return [String(tree ?? "")];
  if ("$text" in tree)
    return tree.$text.flatMap((/** @type {any} */ piece) => stillText(store, piece));
  if ("$pick" in tree) return stillText(store, tree.options[Math.floor(store.number(tree.$pick))]);
  return [element("span", { class: "ld-figure" }, store.resolve(tree))];
}

/**
 * Return live text at about its longest: with the longest alternatives, and numbers at full length.
 * @param {Store} store
 * @param {import("./store.js").Tree} tree
 * @returns {string}
 */
export function longestText(store, tree) {
  /** @type {string[] | undefined} */
  const pieces = (tree?.$text ?? tree?.options)?.map((/** @type {any} */ piece) =>
    longestText(store, piece),
  );
  if (tree?.$number && store.sources(tree).length)
    return widest(store.number(tree.$number), tree.format);
  if (!pieces) return String(store.resolve(tree) ?? "");
  return tree.$text ? pieces.join("") : pieces.reduce((a, b) => (b.length > a.length ? b : a), "");
}

/**
 * Return an element that takes the room of some text, and is neither seen, read out nor found.
 * @param {string} text
 * @param {string} [name] its class
 */
export const spacer = (text, name = "") =>
  element("span", { class: `ld-spacer ${name}`, "data-room": text, "aria-hidden": "true" });

/**
 * Call `react` in the frame after any of the elements changes size, when it is safe to resize them.
 * @param {Store} store
 * @param {Element[]} elements
 * @param {() => void} react
 */
export function onResize(store, elements, react) {
  const observer = new ResizeObserver(() => requestAnimationFrame(react));
  for (const el of elements) observer.observe(el);
  store.life.signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * Let an element keep the most height that it has needed at its width, so that nothing jitters.
 * @param {Store} store
 * @param {HTMLElement} el
 */
export function steady(store, el) {
  let shape = "";
  onResize(store, [el], () => {
    const now = `${el.offsetWidth} ${getComputedStyle(el).fontSize}`;
    if (now !== shape) el.style.minHeight = "";
    shape = now;
    const { height, fontSize } = getComputedStyle(el);
    if (el.offsetWidth) el.style.minHeight = `${parseFloat(height) / parseFloat(fontSize)}em`;
  });
  return el;
}
