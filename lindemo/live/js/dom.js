// Building elements. Text only ever goes in as text nodes, so it is never read as markup.

import { formatNumber } from "./text.js";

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
 * @param {string} label
 * @param {string} name
 * @param {() => void} press
 */
export function button(label, name, press) {
  const el = element("button", { type: "button", "data-action": name }, label);
  el.addEventListener("click", press);
  return el;
}

/**
 * Return a node that shows live text, and keeps it up to date.
 * @param {Store} store
 * @param {import("./store.js").Tree} tree
 * @returns {Node}
 */
export function liveText(store, tree) {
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
  store.watch($number, () => {
    const value = store.number($number);
    el.dataset.value = String(value);
    text.data = formatNumber(value, format);
    // A number keeps the most room that it has needed, so its neighbours do not jitter.
    const width = text.length - 0.5 * (text.data.match(/[. ]/g)?.length ?? 0);
    if (width > widest) el.style.minWidth = `${(widest = width)}ch`;
  });
  return el;
}
