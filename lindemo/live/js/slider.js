// A slider: its track, its typed box and its gauge.

import { element } from "./dom.js";
import { bind, label, undoOnScroll } from "./input.js";
import { formatNumber } from "./text.js";

/** @typedef {import("./store.js").Store} Store */

/** The width of a thumb, which travels that much less than its track's length. */
const THUMB = 16;

/** @param {number} value */
const tidy = (value) => Number(value.toPrecision(15));

/**
 * Return the largest 1, 2 or 5 times a power of ten that is at most `size`.
 * @param {number} size
 */
function nice(size) {
  const [mantissa, power] = size.toExponential(9).split("e");
  return Number(`${[5, 2, 1].find((round) => round <= +mantissa)}e${power}`);
}

/** Where a slider's thumb can go, in logarithms for a log slider. */
class Track {
  /**
   * @param {Store} store
   * @param {any} part
   */
  constructor(store, part) {
    this.store = store;
    this.part = part;
    /** @type {(value: number) => number} */
    this.place = part.log ? Math.log10 : Number;
    this.low = this.high = this.step = this.decimals = 0;
    this.lay();
  }

  /** Take the ends that the slider was made with, or those that its formulas now give. */
  lay() {
    const { store, part, place } = this;
    const [low, high] = [place(part.low), place(part.high)];
    Object.assign(this, { low, high, step: part.step, decimals: part.decimals });
    const [from, to] = (part.track ?? []).map((/** @type {any} */ end) => place(store.number(end)));
    if (!(Number.isFinite(to - from) && from < to)) return;
    const { whole } = store.spec.inputs[part.control];
    const step = Math.max(nice((part.step * (to - from)) / (high - low)), whole ? 1 : 0);
    this.step = step;
    this.decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    this.low = tidy(Math.floor(from / step + 1e-9) * step);
    this.high = tidy(Math.ceil(to / step - 1e-9) * step);
  }

  /**
   * Widen to take in a place: by whole steps, and with some room for the thumb to go further.
   * @param {number} at
   */
  reach(at) {
    const { low, high, step } = this;
    const beyond = Math.max(low - at, at - high);
    if (beyond <= step * 1e-6) return;
    const extra = Math.ceil((beyond + (high - low) / 10) / step) * step;
    if (at < low) this.low = tidy(low - extra);
    else this.high = tidy(high + extra);
  }

  /** @param {number} value */
  written(value) {
    const format = this.part.log ? ".3g" : `.${Math.min(this.decimals + 1, 79)}x`;
    return formatNumber(value, format).replace("−", "-");
  }

  /** The most characters that a value along the track is likely to take. */
  get characters() {
    const fraction = this.step / (this.store.spec.inputs[this.part.control].whole ? 1 : Math.PI);
    const places = [this.low + fraction, this.high - fraction, -fraction];
    const inside = places.filter((at) => at >= this.low && at <= this.high);
    return Math.max(...inside.map((at) => this.written(this.part.log ? 10 ** at : at).length), 4);
  }
}

/** @type {import("./controls.js").Builder} */
function gauge(store, { number, length }) {
  const bar = element("i");
  const el = element("span", { class: "ld-gauge", role: "img", "data-readout": number.name }, bar);
  store.watch([number, length], () => {
    const share = Math.max(-1, Math.min(1, store.number(length) || 0));
    el.dataset.value = String(store.number(number.$number));
    el.title = store.resolve(number);
    el.setAttribute("aria-label", `Signed bar: ${el.title}`);
    bar.style.transform = `scaleX(${share})`;
  });
  return el;
}

/**
 * Return the value that a range input stands at: its detent, if the thumb is as near as it can get.
 * @param {Track} track
 * @param {HTMLInputElement} range
 * @param {number} travel the pixels along which a pointer moves the thumb; 0 for the keyboard
 */
function valueOf({ store, part, place, low, high, step }, range, travel) {
  const at = range.valueAsNumber;
  if (part.detent) {
    const detent = store.number(part.detent);
    const pixel = travel && (high - low) / travel;
    if (Math.abs(place(detent) - at) < pixel + step / 2) return detent;
  }
  return part.log ? Number((10 ** at).toPrecision(3)) : at;
}

/** @type {import("./controls.js").Builder} */
export function slider(store, part) {
  const { control } = part;
  const track = new Track(store, part);
  const range = element("input", { type: "range" });
  let held = false;
  let travel = 0; // Measured once a drag, since measuring makes the browser lay the page out.
  bind(store, part, range, () => valueOf(track, range, held ? travel : 0));
  undoOnScroll(store, range);

  const box = element("input", {
    type: "text",
    class: "ld-box",
    "data-box": control,
    autocomplete: "off",
  });
  box.disabled = range.disabled;
  store.watch(part.label, () =>
    box.setAttribute("aria-label", `${store.resolve(part.label)}, typed`),
  );
  const typed = () => (box.value.trim() ? Number(box.value.replace("−", "-")) : NaN);
  let typing = false; // A glide must not write over a number that is half typed.
  let characters = 0;
  /** @param {number} needed */
  const makeRoom = (needed) => {
    if (needed <= characters) return;
    box.style.setProperty("--ld-digits", String((characters = needed)));
    box.classList.toggle("ld-long", needed > 13);
  };

  let laid = { min: NaN, max: NaN, step: NaN };
  function show() {
    const value = store.number(part.state);
    // A track holds still under the hand, whatever its ends depend on.
    if (part.track && !held) track.lay();
    track.reach(track.place(value));
    if (laid.min !== track.low || laid.max !== track.high || laid.step !== track.step) {
      laid = { min: track.low, max: track.high, step: track.step };
      Object.assign(range, laid);
      makeRoom(track.characters);
    }
    if (range.valueAsNumber !== track.place(value)) range.valueAsNumber = track.place(value);
    const text = track.written(value);
    if (!typing && typed() !== value) box.value = text;
    makeRoom(box.value.length);
    box.removeAttribute("aria-invalid");
    range.setAttribute("aria-valuetext", text);
  }
  store.watch([part.state, part.track], show);
  store.addEventListener("reset", () => {
    track.lay();
    characters = 0;
    makeRoom(track.characters);
    show();
  });
  range.addEventListener("pointerdown", () => ([held, travel] = [true, range.clientWidth - THUMB]));
  const letGo = () => {
    if (!held) return;
    held = false;
    requestAnimationFrame(show);
  };
  for (const type of ["pointerup", "touchend", "touchcancel"])
    window.addEventListener(type, letGo, { signal: store.life.signal });
  box.addEventListener("input", () => {
    typing = true;
    makeRoom(Math.min(box.value.length, 22));
  });
  for (const type of ["change", "blur"]) box.addEventListener(type, () => (typing = false));
  box.addEventListener("change", () => {
    if (!Number.isFinite(track.place(typed()))) return box.setAttribute("aria-invalid", "true");
    store.edit({ [control]: typed() });
    store.settle();
  });
  box.addEventListener("blur", show);

  const bar = part.gauge ? [gauge(store, part.gauge)] : [];
  const rail = element("div", { class: "ld-rail" }, range);
  return element("div", { class: "ld-slider" }, label(store, part), box, rail, ...bar);
}
