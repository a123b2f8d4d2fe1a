// A moment of a demo: its controls, views and lesson step, as JSON that holds no row of its data.
// Links are made of these, so what is written here must stay readable, and what is read is checked.

import { same } from "./store.js";

/**
 * @typedef {import("./store.js").Store} Store
 * @typedef {import("./store.js").Value} Value
 * @typedef {ReturnType<typeof import("./view.js").mount> & { store: Store }} View
 * @typedef {Record<string, any>} Settings
 * @typedef {{ controls: Settings, step: number, asked?: Settings | null, views: unknown[] }} Moment
 *   `asked` is there once the step's question is answered, and has the controls as they then stood
 * @typedef {{ kind: string, size: number, width: number }} Rule from state.py
 */

// A wider trail may follow something with a number for each row.
const WIDEST_TRAIL = 3;

/** @type {(holds: boolean) => asserts holds} */
function check(holds) {
  if (!holds) throw new RangeError("This is not a moment of this demo.");
}

/** @type {(value: any, size: number) => boolean} */
const isBelow = (value, size) => Number.isInteger(value) && value >= 0 && value < size;

/** @type {(store: Store) => [string, Rule][]} */
const rulesOf = (store) => Object.entries(store.spec.keeping.rules);

/**
 * @param {any} value
 * @param {Rule} rule
 * @param {number[]} start
 */
function written(value, { kind }, start) {
  if (kind === "selection") return [...value.keys()].filter((i) => value[i] > 0);
  // Points are rows of the table, so only how far each has been moved is told.
  if (kind === "points")
    return start.flatMap((at, i) => (value[i] === at ? [] : [[i, value[i] - at]]));
  return value;
}

/**
 * @param {any} given
 * @param {Rule} rule
 * @param {{ start: any, whole: boolean }} input
 * @returns {Value}
 */
function read(given, { kind, size, width }, { start, whole }) {
  if (kind === "number" || kind === "positive" || kind === "option") {
    check(whole ? Number.isSafeInteger(given) : Number.isFinite(given));
    check(kind === "option" ? isBelow(given, size) : kind === "number" || given > 0);
    return given;
  }
  check(Array.isArray(given) && given.length <= size);
  if (kind === "trail") {
    check(given.every(Number.isFinite) && given.length % width === 0);
    return given;
  }
  const value = kind === "points" ? [...start] : Array(size).fill(0);
  for (const entry of given) {
    const [index, change] = kind === "points" ? entry : [entry, 1 - value[entry]];
    check(isBelow(index, size) && Number.isFinite(change));
    check(Number.isFinite((value[index] += change)));
  }
  return value;
}

/**
 * Return the controls that a hand can set, which trails are not.
 * @param {Store} store
 * @param {import("./store.js").Values} [values] by default, those at which the demo starts
 * @returns {Settings}
 */
export function settings(store, values = {}) {
  const set = rulesOf(store).filter(([, { kind }]) => kind !== "trail");
  return Object.fromEntries(
    set.map(([name, rule]) => {
      const { start } = store.spec.inputs[name];
      return [name, written(Object.hasOwn(values, name) ? values[name] : start, rule, start)];
    }),
  );
}

/**
 * @param {View} view
 * @param {boolean} withTrails which are too long for a link
 * @returns {Moment}
 */
export function capture({ store, panels, lesson }, withTrails) {
  const controls = settings(store, lesson?.settled ?? store.values);
  for (const [name, { kind, width }] of withTrails ? rulesOf(store) : []) {
    if (kind === "trail" && width <= WIDEST_TRAIL) controls[name] = store.values[name];
  }
  return { controls, step: 0, ...lesson?.bookmark, views: panels.map((panel) => panel.view) };
}

/**
 * Undo `settings`, or throw if these are not settings of this demo.
 * @param {Store} store
 * @param {Settings} controls
 * @returns {import("./store.js").Values}
 */
export function valuesOf(store, controls) {
  check(Object.keys(controls).every((name) => Object.hasOwn(store.spec.inputs, name)));
  const values = rulesOf(store).map(([name, rule]) => {
    const given = Object.hasOwn(controls, name) ? controls[name] : rule.kind === "trail" && [];
    return [name, read(given, rule, store.spec.inputs[name])];
  });
  return Object.fromEntries(values);
}

/**
 * Return the controls' values at a moment, or throw if the demo cannot take them all.
 * With no kernel, some controls are fixed, and some have only the values computed ahead.
 * @param {Store} store
 * @param {Settings} controls
 */
export function valuesAt(store, controls) {
  const [values, now] = [valuesOf(store, controls), settings(store, store.values)];
  for (const name of Object.keys(now)) {
    if (Object.hasOwn(store.disabled, name)) check(same(controls[name], now[name]));
    if (Object.hasOwn(store.offered, name)) check(store.offered[name].includes(controls[name]));
  }
  return values;
}

/**
 * Go to a moment. If it is not one of this demo's, throw, having changed nothing.
 * @param {View} view
 * @param {Moment} moment
 */
export function goTo({ store, panels, lesson }, { controls, step, asked, views }) {
  const values = valuesAt(store, controls);
  const then = asked ? valuesOf(store, asked) : null;
  check(isBelow(step, (lesson?.count ?? 0) + 1));
  check(Array.isArray(views) && views.length === panels.length);
  const look = (/** @type {any[]} */ seen) => panels.forEach((panel, i) => (panel.view = seen[i]));
  const before = panels.map((panel) => panel.view);
  try {
    look(views);
  } catch (error) {
    look(before);
    throw error;
  }
  if (lesson?.step && !step) lesson.leave();
  store.edit(values);
  store.settle();
  if (step) lesson?.resume(step, then);
  look(views); // Again, since a step may have a camera of its own.
}
