// Whether a kernel is behind a widget, and what the demo does once none is.

import { carrierOf, hostModel } from "./carrier.js";
import { notice } from "./dom.js";

const ADVICE = "Run the notebook from the top";
const PATIENCE = 10_000;
const ENDED = ["restarting", "autorestarting", "dead"];

/** Models whose kernel has gone, with the number of views that need each. @type {WeakMap<object, number>} */
const orphans = new WeakMap();

/**
 * JupyterLab saves only the models that it takes for live, so a notebook that is opened and saved
 * without being run would lose its demos. Each passes for live until its last view is removed.
 * @param {any} model the host's own
 * @param {AbortSignal} signal
 */
function keepSaved(model, signal) {
  const count = (/** @type {number} */ change) => {
    const views = (orphans.get(model) ?? 0) + change;
    orphans.set(model, views);
    model.comm_live = views > 0;
  };
  const insist = () => model.comm_live || (model.comm_live = true);
  count(1);
  model.on("comm_live_update", insist);
  signal.addEventListener("abort", () => {
    model.off("comm_live_update", insist);
    count(-1);
  });
}

/**
 * Say so, and give the kernel calls an error in place of the answers that will never come.
 * @param {import("./moment.js").View} view
 */
function carryOnAlone({ store, notes }) {
  store.alone = true;
  const text = `No kernel is behind this demo, so Python cannot see it. ${ADVICE} to connect it.`;
  notes.append(notice(text));
  const giveUp = () => {
    if (!store.waiting) return;
    const error = `This setting needs the kernel. ${ADVICE}.`;
    store.receive(store.known.map((_, call) => ({ at: store.position(call), error })));
  };
  store.addEventListener("edit", giveUp);
  giveUp();
}

/**
 * Not every host tells of a kernel's end, so after a long wait for an answer, say what to do.
 * @param {import("./moment.js").View} view
 */
function adviseAfterWaiting({ store, notes }) {
  const text = `If no cell is running, the kernel may have stopped. ${ADVICE}.`;
  const note = notice(text);
  let timer = 0;
  const stop = () => {
    clearTimeout(timer);
    timer = 0;
    note.remove();
  };
  store.addEventListener("frame", () => {
    if (store.waiting) timer ||= setTimeout(() => notes.append(note), PATIENCE);
    else stop();
  });
  store.life.signal.addEventListener("abort", stop);
}

/**
 * Watch for the kernel's end, in a host that tells of it as Jupyter's do.
 * @param {import("./moment.js").View} view
 * @param {any} model
 */
export async function watchKernel(view, model) {
  const { store } = view;
  const { signal } = store.life;
  if (store.spec.calls.length) adviseAfterWaiting(view);
  const [own, carrier] = await Promise.all([
    hostModel(model, model.get("_bundle").model),
    carrierOf(model),
  ]);
  if (!own || signal.aborted) return;
  const end = () => {
    if (store.alone) return;
    carryOnAlone(view);
    for (const each of [own, own.get("layout"), carrier]) if (each) keepSaved(each, signal);
  };
  if (own.comm_live === false || orphans.has(own)) return end();

  // A kernel that crashes or is shut down leaves its models looking live.
  const { kernel } = model.widget_manager;
  const follow = () => (ENDED.includes(kernel.status) || kernel.isDisposed) && end();
  const signals = [kernel?.statusChanged, kernel?.disposed];
  for (const each of signals) each?.connect(follow);
  signal.addEventListener("abort", () => signals.forEach((each) => each?.disconnect(follow)));
}
