// Remembers in the browser what was last set by hand, and offers it to a demo that starts afresh.

import { button } from "./dom.js";
import { capture, goTo, settings, valuesAt } from "./moment.js";
import { same } from "./store.js";

/** @typedef {import("./moment.js").Moment} Moment */

const KEY = "lindemo 1";
const [MAX_DEMOS, MAX_CHARACTERS] = [100, 200_000];
const DELAY = 250;

/** @returns {[string, Moment][]} each demo's name and its moment, the latest first */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter(Array.isArray);
  } catch {
    return []; // Storage is barred, as in a sandboxed frame, or holds something else.
  }
}

/**
 * @param {string} name
 * @param {Moment} moment
 */
function remember(name, moment) {
  let room = MAX_CHARACTERS;
  const kept = [[name, moment], ...stored().filter(([other]) => other !== name)]
    .filter((entry) => {
      const size = JSON.stringify(entry).length + 1;
      return size < room && (room -= size);
    })
    .slice(0, MAX_DEMOS);
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // Barred or full: the demo works as well without.
  }
}

/**
 * Return the stored moment, if the demo can go to it and is not there already.
 * @param {import("./store.js").Store} store
 */
function worthOffering(store) {
  const moment = stored().find(([name]) => name === store.spec.keeping.memory)?.[1];
  try {
    const then = settings(store, valuesAt(store, /** @type {Moment} */ (moment).controls));
    return same(then, settings(store, store.values)) ? undefined : moment;
  } catch {
    return undefined;
  }
}

/**
 * Keep a view's work, and give it a Restore button.
 * @param {import("./moment.js").View} view
 * @returns {(change: () => void) => void} makes a change that is not the student's work
 */
export function keepWork(view) {
  const { store, lesson, tools } = view;
  /** It stays on offer while the student tries other things. @type {Moment | undefined} */
  let earlier;
  let [timer, listening] = [0, true];

  const restore = button("Restore", "restore", () => {
    tools.querySelector("button:not([hidden], [data-action=restore])")?.closest("button")?.focus();
    restore.hidden = true;
    if (earlier) goTo(view, earlier);
  });
  restore.title = "Go back to how you last set this demo";
  tools.querySelector("button")?.before(restore);
  const offer = () => (restore.hidden = !(earlier = worthOffering(store)));
  offer();

  function save() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    // Reset does not wipe the work out.
    if (!same(settings(store, store.values), settings(store)))
      remember(store.spec.keeping.memory, capture(view, true));
  }
  store.addEventListener("edit", (event) => {
    const { rules } = store.spec.keeping;
    /** @type {string[]} */
    const names = /** @type {CustomEvent} */ (event).detail;
    const byHand = listening && !(lesson && store.glider === lesson);
    if (byHand && names.some((name) => rules[name].kind !== "trail"))
      timer ||= setTimeout(save, DELAY);
  });
  store.addEventListener("settle", save);
  store.life.signal.addEventListener("abort", save);
  addEventListener("pagehide", save, { signal: store.life.signal });

  return (change) => {
    save();
    listening = false;
    try {
      change();
    } finally {
      listening = true;
      offer();
    }
  };
}
