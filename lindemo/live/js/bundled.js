// What comes with the front end: its styles, and plotly.js, which arrives late or never.

import { sleep } from "./scripts.js";

// bundle.py fills in these two.
export const css = "{css}";
export const version = "{version}";

// Starting plotly.js holds the page up for a few tenths of a second, so it waits for a pause.
const PAUSE = 300;
const hand = { down: false, last: 0 };
for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "keydown"]) {
  const note = (/** @type {any} */ { buttons }) => {
    if (buttons || hand.down || type === "keydown") hand.last = performance.now();
    hand.down = buttons > 0;
  };
  addEventListener(type, note, { capture: true, passive: true });
}

async function pause() {
  while (hand.down || performance.now() < hand.last + PAUSE) await sleep(50);
}

/** @type {(value?: unknown) => void} */
let ask;
const asked = new Promise((resolve) => (ask = resolve));
/** @type {(plotly: any) => void} */
let arrive;
/** @type {Promise<any>} */
const arrival = new Promise((resolve) => (arrive = resolve));
let loading = false;

/** Return a promise of plotly.js, which stays pending if there is none to be had. */
export function plotly() {
  ask();
  return arrival;
}

/** Wait until a plot has asked for plotly.js, and has had time to draw itself without it. */
export async function plotlyIsWanted() {
  await asked;
  await sleep(PAUSE / 2);
}

/** Whether plotly.js is here, or on its way from some source. */
export const hasPlotly = () => loading;

/**
 * Load plotly.js, unless that has been done.
 * @param {() => string | Promise<Blob>} source the script, or its address
 */
export async function loadPlotly(source) {
  if (loading) return;
  loading = true;
  const found = await source();
  /** @type {HTMLScriptElement & { start?: () => unknown }} */
  const script = document.createElement("script");
  script.src = typeof found === "string" ? found : URL.createObjectURL(found);
  script.onerror = () => (loading = false);
  script.onload = async () => {
    script.remove();
    URL.revokeObjectURL(script.src);
    await pause();
    arrive(script.start?.());
  };
  document.head.append(script);
}
