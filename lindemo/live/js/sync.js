// Keeps a store and its Python model in step, without ever making the page wait for the kernel.

import { same } from "./store.js";

// A little over a tenth of a second, so that no second holds more than ten messages.
const INTERVAL = 112;
// Midway through a gesture that waits for no answer, fewer will do: a class shares one server.
const RELAXED_INTERVAL = 220;
// After so long with no answer, the page makes sure that Python knows what it is waiting for.
const DOUBT = 2000;

/**
 * @param {import("./store.js").Store} store
 * @param {any} model
 */
export function connect(store, model) {
  /** Controls that the user has changed and the model has not yet been told of. @type {Set<string>} */
  const unsent = new Set();
  let midGesture = false;
  let [timer, doubt, lastSent] = [0, 0, -Infinity];

  /** @type {{ controls: string[] }[]} */
  const calls = store.spec.calls;
  const asked = () => calls.map(({ controls }) => controls.map((name) => model.get(name)));

  // One kernel call is in flight at a time, so slow ones never queue and the latest value wins.
  const kernelIsBehind = () =>
    !store.alone && asked().some((at, call) => !same(model.get("_answers")[call].at, at));

  function watchForAnswer() {
    if (!calls.length) return;
    clearTimeout(doubt);
    doubt = setTimeout(() => kernelIsBehind() && model.send({ "waiting at": asked() }), DOUBT);
  }

  const save = () => store.alone || model.save_changes();

  function send() {
    const names = [...unsent].filter((name) => !(midGesture && store.spec.inputs[name].bulky));
    for (const name of names) {
      model.set(name, store.values[name]);
      unsent.delete(name);
    }
    if (!names.length) return;
    save();
    lastSent = performance.now();
    watchForAnswer();
  }

  function offer() {
    clearTimeout(timer);
    if (!unsent.size || kernelIsBehind()) return;
    const interval = midGesture && !calls.length ? RELAXED_INTERVAL : INTERVAL;
    const wait = lastSent + interval - performance.now();
    if (wait > 0) timer = setTimeout(offer, wait);
    else send();
  }

  /** @type {(event: string, handler: () => void) => void} */
  const listen = (event, handler) => {
    model.on(event, handler);
    store.life.signal.addEventListener("abort", () => model.off(event, handler));
  };

  for (const name of Object.keys(store.spec.inputs)) {
    listen(`change:${name}`, () => {
      // The hand wins over whatever Python makes of a drag, such as a linked slider's rounding.
      if (store.held?.has(name) && !same(model.get(name), store.values[name])) unsent.add(name);
      if (!unsent.has(name)) store.assign({ [name]: model.get(name) });
      watchForAnswer();
      queueMicrotask(offer);
    });
  }
  listen("change:_answers", () => {
    store.receive(model.get("_answers"));
    watchForAnswer();
    queueMicrotask(offer);
  });
  store.addEventListener("bookmark", (event) => {
    const { step, asked } = /** @type {CustomEvent} */ (event).detail;
    if (step === model.get("_step") && !asked === !model.get("_asked")) return;
    model.set("_step", step);
    model.set("_asked", asked);
    save();
  });
  store.addEventListener("edit", (event) => {
    for (const name of /** @type {CustomEvent} */ (event).detail) unsent.add(name);
    midGesture = true;
    queueMicrotask(offer);
  });
  store.addEventListener("settle", () => {
    midGesture = false;
    queueMicrotask(offer);
  });
  store.life.signal.addEventListener("abort", () => {
    midGesture = false;
    send();
    for (const each of [timer, doubt]) clearTimeout(each);
  });
}
