// The page's side of carrier.py: the model that a kernel's demos share, and the way round it.

import { sleep } from "./scripts.js";

const PATIENCE = 3000;

/**
 * Return one of the host's own models, if the host lets a widget reach it.
 * @param {any} model
 * @param {string} id
 * @returns {Promise<any>}
 */
export function hostModel(model, id) {
  const find = async () => model.widget_manager.get_model(id);
  return Promise.race([find().catch(() => undefined), sleep(PATIENCE)]);
}

/** @param {any} model */
export const carrierOf = (model) => hostModel(model, model.get("_bundle").carrier);

/**
 * Ask the kernel for a file over the demo's own comm.
 * @param {any} model
 * @param {"script" | "plotly"} want
 * @returns {Promise<string>}
 */
export function request(model, want) {
  return new Promise((resolve) => {
    model.on("msg:custom", (/** @type {any} */ reply) => reply[want] && resolve(reply[want]));
    model.send({ want });
  });
}
