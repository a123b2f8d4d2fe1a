// The only code that travels with each widget. It fetches the front end, once per page.

import { carrierOf, request } from "./carrier.js";
import { frontEnd } from "./scripts.js";

const SLOW = 5000;

/** @param {{ model: any }} context */
export function initialize({ model }) {
  // JupyterLab keeps every closed model until the page is left, so a closed one is emptied.
  model.on("comm:close", () => {
    const spec = model.get("_spec");
    for (const key of Object.keys(spec)) delete spec[key];
    model.get("_answers").length = 0;
  });
}

/** @param {{ model: any, el: HTMLElement }} context */
export async function render({ model, el }) {
  const note = el.appendChild(new Text("Loading the demo…"));
  const timer = setTimeout(() => {
    note.data = "The kernel is busy or has stopped. If no cell is running, run this one again.";
  }, SLOW);
  const source = async () => (await carrierOf(model))?.get("script") || request(model, "script");
  const { showWidget } = await frontEnd(model.get("_bundle").version, source);
  clearTimeout(timer);
  return showWidget(el, model);
}
