// The two ways in: a widget with a kernel behind it, and demos embedded in a page.

import { Store } from "./store.js";
import { connect } from "./sync.js";
import { mount } from "./view.js";

/**
 * @param {HTMLElement} el
 * @param {any} model
 * @returns {() => void} what to call when the view is removed
 */
export function showWidget(el, model) {
  const spec = model.get("_spec");
  const values = Object.fromEntries(
    Object.keys(spec.inputs).map((name) => [name, model.get(name)]),
  );
  const answers = model.get("_answers").map((/** @type {any} */ answer) => [answer]);
  const store = new Store({ spec, values, answers, disabled: {}, offered: {} });
  connect(store, model);
  mount(el, store);
  return () => store.close();
}

export function showEmbedded() {
  for (const el of document.querySelectorAll('[data-lindemo="demo"]')) {
    mount(/** @type {HTMLElement} */ (el), new Store(JSON.parse(el.textContent ?? "")));
  }
}
