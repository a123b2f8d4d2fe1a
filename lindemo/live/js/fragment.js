// What each static output runs, so that it needs no other output of its notebook.

import { frontEnd, unpack } from "./scripts.js";

/**
 * @param {string} version
 * @param {string} packed the front end
 */
export async function start(version, packed) {
  (await frontEnd(version, () => unpack(packed))).showEmbedded();
}
