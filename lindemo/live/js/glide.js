// Moving controls smoothly to new values.

/** @typedef {import("./store.js").Values} Values */

/**
 * @param {any} from
 * @param {any} to
 * @param {number} share
 * @param {"linear" | "log" | null} way
 * @returns {any}
 */
function between(from, to, share, way) {
  if (!way) return to;
  if (Array.isArray(to)) return to.map((each, i) => between(from[i], each, share, way));
  return way === "log" ? from * (to / from) ** share : from + share * (to - from);
}

/**
 * Move controls to the target, ending on it exactly. Any other edit stops the glide.
 * @param {import("./store.js").Store} store
 * @param {object} glider what `store.glider` is while it runs
 * @param {Values} target
 * @param {{ seconds: number, even?: boolean }} pace
 */
export function glide(store, glider, target, { seconds, even = false }) {
  const [origin, began] = [{ ...store.values }, performance.now()];
  const still = !seconds || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const step = () => {
    // A newer glide of the same glider has its own steps.
    if (running.get(glider) !== step) return;
    if (store.glider !== glider) return store.settle();
    const time = still ? 1 : (performance.now() - began) / (1000 * seconds);
    if (time >= 1) {
      store.edit(target, glider);
      store.glider = null;
      return store.settle();
    }
    const share = even ? time : time * time * (3 - 2 * time);
    const midway = Object.entries(target).map(([name, to]) => [
      name,
      between(origin[name], to, share, store.spec.inputs[name].glide),
    ]);
    store.edit(Object.fromEntries(midway), glider);
    requestAnimationFrame(step);
  };
  running.set(glider, step);
  store.glider = glider;
  step();
}

/** @type {WeakMap<object, () => void>} */
const running = new WeakMap();
