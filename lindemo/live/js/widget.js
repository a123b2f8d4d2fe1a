// A demo as a widget: its model, and the plotly.js that its kernel sends once the demo shows.

import { hasPlotly, loadPlotly, plotlyIsWanted } from "./bundled.js";
import { carrierOf, request } from "./carrier.js";
import { keepInSight } from "./host.js";
import { watchKernel } from "./kernel.js";
import { keepWork } from "./memory.js";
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
 */
function show(el, model) {
  const spec = { ...model.get("_spec"), step: model.get("_step"), asked: model.get("_asked") };
  const values = Object.fromEntries(
    Object.keys(spec.inputs).map((name) => [name, model.get(name)]),
  );
  const answers = model.get("_answers").map((/** @type {any} */ answer) => [answer]);
  const store = new Store({ spec, values, answers, disabled: {}, offered: {} });
  connect(store, model);
  const view = { store, ...mount(el, store) };
  keepWork(view);
  watchKernel(view, model);
  if (view.panels.length) supplyPlotly(model);
  return view;
}

/**
 * @param {HTMLElement} el
 * @param {any} model
 * @returns {() => void} what to call when the view is removed
 */
export function showModel(el, model) {
  if (!model.get("_spec").inputs) return () => {}; // It was closed while the front end loaded.
  let view = show(el, model);
  keepInSight(view.store, el);
  // `demo.guide()` on a demo that is on show, or a lesson moving on in another view of it.
  const renew = () => {
    const { store, lesson } = view;
    const sameSpec = store.spec.keeping.memory === model.get("_spec").keeping?.memory;
    const { step = 0, asked = null } = lesson?.bookmark ?? {};
    const samePlace = step === model.get("_step") && !asked === !model.get("_asked");
    if (store.life.signal.aborted || (sameSpec && samePlace)) return;
    store.close();
    view = show(el, model);
  };
  for (const name of ["_spec", "_step", "_asked"])
    model.on(`change:${name}`, () => queueMicrotask(renew));
  return () => view.store.close();
}
