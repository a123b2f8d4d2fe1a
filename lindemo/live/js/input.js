// What all controls are made of: a native input that is tied to the store, and a label.

import { element, liveText } from "./dom.js";

/** @typedef {import("./store.js").Store} Store */

/**
 * Tie a native input to a control, and to the changes that go with moving it.
 * @template {HTMLInputElement | HTMLSelectElement} Input
 * @param {Store} store
 * @param {any} part
 * @param {Input} input
 * @param {() => number} read the value at which the input stands
 */
export function bind(store, part, input, read) {
  input.dataset.control = part.control;
  input.disabled = part.control in store.disabled;
  store.watch(part.label, () => input.setAttribute("aria-label", store.resolve(part.label)));
  input.addEventListener("input", () => {
    const value = read();
    store.graph.set(part.pointer.$, value);
    store.edit({ ...store.outcome(part.changes), [part.control]: value });
  });
  input.addEventListener("change", () => store.settle());
  return input;
}

/**
 * @param {Store} store
 * @param {any} part
 */
export function label(store, part) {
  const el = element("span", { class: "ld-label" }, liveText(store, part.label));
  store.watch(part.label, () => (el.title = store.resolve(part.label)));
  return el;
}

/**
 * A swipe that starts on a track may nudge its thumb before the browser takes it for a scroll.
 * @param {Store} store
 * @param {HTMLInputElement} range
 */
export function undoOnScroll(store, range) {
  let before = store.values;
  range.addEventListener("pointerdown", () => (before = { ...store.values }));
  range.addEventListener("pointercancel", () => {
    const moved = Object.entries(before).filter(([name, value]) => value !== store.values[name]);
    if (!moved.length) return;
    store.edit(Object.fromEntries(moved));
    store.settle();
  });
}
