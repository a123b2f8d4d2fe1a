// A demo as a widget: its model, and the plotly.js that its kernel sends once the demo shows.

import { hasPlotly, loadPlotly, plotlyIsWanted } from "./bundled.js";
import { carrierOf, request } from "./carrier.js";
import { sleep, unpack } from "./scripts.js";
import { Store } from "./store.js";
import { connect } from "./sync.js";
import { mount } from "./view.js";

const PATIENCE = 8000;
/** The latest request over a demo's own comm. @type {Promise<unknown> | undefined} */
let asking;

/** @param {any} model */
async function supplyPlotly(model) {
  const [carrier] = await Promise.all([carrierOf(model), plotlyIsWanted()]);
  const load = (/** @type {string} */ packed) => loadPlotly(() => unpack(packed));
  if (!carrier) {
    // Another demo may have asked already, but its kernel may be gone: wait only so long.
    const earlier = Promise.race([asking, sleep(PATIENCE)]);
    asking = earlier.then(() => (hasPlotly() ? null : request(model, "plotly").then(load)));
  } else if (carrier.get("plotly")) load(carrier.get("plotly"));
  else {
    // Even if the page has plotly.js from an earlier kernel, the saved notebook will need it.
    carrier.on("change:plotly", () => load(carrier.get("plotly")));
    model.send({ want: "shared plotly" });
  }
}

/**
 * @param {HTMLElement} el
 * @param {any} model
 * @returns {() => void} what to call when the view is removed
 */
export function showModel(el, model) {
  const spec = model.get("_spec");
  if (!spec.inputs) return () => {}; // It was closed while the page loaded the front end.
  const values = Object.fromEntries(
    Object.keys(spec.inputs).map((name) => [name, model.get(name)]),
  );
  const answers = model.get("_answers").map((/** @type {any} */ answer) => [answer]);
  const store = new Store({
    spec: { ...spec, step: model.get("_step") },
    values,
    answers,
    disabled: {},
    offered: {},
  });
  connect(store, model);
  mount(el, store);
  if (el.querySelector(".ld-stage")) supplyPlotly(model);
  return () => store.close();
}
