// The two ways in: a widget with a kernel behind it, and demos and figures embedded in a page.

import { showFigure } from "./figure.js";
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
  if (!spec.inputs) return () => {}; // It was closed while the page loaded the front end.
  const values = Object.fromEntries(
    Object.keys(spec.inputs).map((name) => [name, model.get(name)]),
  );
  const answers = model.get("_answers").map((/** @type {any} */ answer) => [answer]);
  const store = new Store({ spec, values, answers, disabled: {}, offered: {} });
  connect(store, model);
  mount(el, store);
  return () => store.close();
}

/** Bring to life each demo and figure that `page.embed` has put in the page. */
export function showEmbedded() {
  /** @type {NodeListOf<HTMLElement>} */
  const places = document.querySelectorAll("[data-lindemo]");
  for (const el of places) {
    const data = JSON.parse(el.textContent ?? "");
    if (el.dataset.lindemo === "figure") showFigure(el, data);
    else mount(el, new Store(data));
  }
}
