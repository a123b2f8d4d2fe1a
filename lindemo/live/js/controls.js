// Sliders, choices, toggles and buttons.

import { button, element, liveText } from "./dom.js";
import { formatNumber } from "./text.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {(store: Store, part: any) => HTMLElement} Builder */

/**
 * Tie a native input to a control.
 * @template {HTMLInputElement | HTMLSelectElement} Input
 * @param {Store} store
 * @param {any} part
 * @param {Input} input
 * @param {() => import("./store.js").Values} read
 */
function bind(store, part, input, read) {
  input.dataset.control = part.control;
  input.disabled = part.control in store.disabled;
  store.watch(part.label, () => input.setAttribute("aria-label", store.resolve(part.label)));
  input.addEventListener("input", () => store.edit(read()));
  input.addEventListener("change", () => store.settle());
  return input;
}

/**
 * @param {Store} store
 * @param {any} part
 */
function label(store, part) {
  const el = element("span", { class: "ld-label" }, liveText(store, part.label));
  store.watch(part.label, () => (el.title = store.resolve(part.label)));
  return el;
}

/** @type {Builder} */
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

/** @type {Builder} */
function slider(store, part) {
  const { control, step, decimals, log } = part;
  /** @type {(value: number) => number} */
  const place = log ? Math.log10 : Number;
  const range = element("input", { type: "range", step });
  bind(store, part, range, () => {
    const at = range.valueAsNumber;
    const value = log ? Number((10 ** at).toPrecision(3)) : at;
    store.graph.set(part.pointer.$, value);
    return { ...store.outcome(part.changes), [control]: value };
  });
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

  let [low, high] = [place(part.low), place(part.high)];
  function show() {
    const value = store.number(part.state);
    const at = place(value);
    // Widening goes in whole steps and leaves some room, as the thumb may need to go further.
    const beyond = Math.max(low - at, at - high);
    const extra = beyond > step * 1e-6 ? Math.ceil((beyond + (high - low) / 10) / step) * step : 0;
    [low, high] = at < low ? [Number((low - extra).toPrecision(14)), high] : [low, high + extra];
    if (range.min !== String(low)) range.min = String(low);
    if (range.max !== String(high)) range.max = String(high);
    range.valueAsNumber = at;
    const text = formatNumber(value, log ? ".3g" : `.${decimals + 1}x`).replace("−", "-");
    if (typed() !== value) box.value = text;
    box.removeAttribute("aria-invalid");
    range.setAttribute("aria-valuetext", text);
  }
  store.watch(part.state, show);
  store.addEventListener("reset", () => ([low, high] = [place(part.low), place(part.high)]));
  box.addEventListener("change", () => {
    if (!Number.isFinite(place(typed()))) return box.setAttribute("aria-invalid", "true");
    store.edit({ [control]: typed() });
    store.settle();
  });
  box.addEventListener("blur", show);

  const bar = part.gauge ? [gauge(store, part.gauge)] : [];
  return element("div", { class: "ld-slider" }, label(store, part), box, range, ...bar);
}

/** @type {Builder} */
function sliderChoice(store, part) {
  const input = element("input", { type: "range", min: 0, max: part.options.length - 1, step: 1 });
  const range = bind(store, part, input, () => ({ [part.control]: input.valueAsNumber }));
  const shown = element("span", { class: "ld-box" });
  store.watch(part.state, () => {
    range.valueAsNumber = store.number(part.state);
    shown.textContent = part.options[range.valueAsNumber];
    range.setAttribute("aria-valuetext", part.options[range.valueAsNumber]);
  });
  return element("div", { class: "ld-slider" }, label(store, part), shown, range);
}

/** @type {Builder} */
function menuChoice(store, part) {
  const menu = element(
    "select",
    {},
    ...part.options.map((/** @type {string} */ text) => new Option(text)),
  );
  bind(store, part, menu, () => ({ [part.control]: menu.selectedIndex }));
  store.watch(part.state, () => (menu.selectedIndex = store.number(part.state)));
  return element("label", { class: "ld-choice" }, label(store, part), menu);
}

/** @type {Builder} */
function buttonsChoice(store, part) {
  const group = `ld-${Math.random()}`;
  const options = part.options.map((/** @type {string} */ text, /** @type {number} */ index) => {
    const input = element("input", { type: "radio", name: group, value: text });
    bind(store, { ...part, label: text }, input, () => ({ [part.control]: index }));
    store.watch(part.state, () => (input.checked = store.number(part.state) === index));
    return element("label", { class: "ld-option" }, input, text);
  });
  const attributes = {
    class: "ld-choice",
    role: "radiogroup",
    "aria-label": store.resolve(part.label),
  };
  return element("div", attributes, label(store, part), ...options);
}

/** @type {Builder} */
function toggle(store, part) {
  const input = element("input", { type: "checkbox" });
  bind(store, part, input, () => ({ [part.control]: +input.checked }));
  store.watch(part.state, () => (input.checked = store.number(part.state) > 0));
  return element("label", { class: "ld-option" }, input, label(store, part));
}

/**
 * Move controls smoothly to the target, ending on it exactly. Any other edit stops the glide.
 * @param {Store} store
 * @param {any} part
 * @param {import("./store.js").Values} target
 */
function glide(store, part, target) {
  const [origin, began] = [{ ...store.values }, performance.now()];
  const step = () => {
    if (store.glider !== part) return store.settle();
    const time = (performance.now() - began) / (1000 * part.seconds);
    if (time >= 1) {
      store.edit(target);
      return store.settle();
    }
    // Playing from a start keeps an even pace; going to a place eases in and out.
    const share = part.start.length ? time : time * time * (3 - 2 * time);
    /** @type {(from: any, to: any) => any} */
    const between = (from, to) =>
      Array.isArray(to) ? to.map((each, i) => between(from[i], each)) : from + share * (to - from);
    const names = Object.keys(target);
    store.edit(
      Object.fromEntries(names.map((name) => [name, between(origin[name], target[name])])),
      part,
    );
    requestAnimationFrame(step);
  };
  store.glider = part;
  step();
}

/** @type {Builder} */
function actionButton(store, part) {
  const el = button(part.label, part.name, () => {
    if (part.camera) store.emit("camera", store.resolve(part.camera));
    if (store.glider === part) return void (store.glider = null);
    const target = store.outcome(part.changes);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (part.seconds && !still) {
      store.edit(store.outcome(part.start));
      return glide(store, part, target);
    }
    store.edit(target);
    store.settle();
  });
  el.disabled = part.changes.some((/** @type {any} */ { control }) => control in store.disabled);
  return el;
}

export const CONTROLS = {
  slider,
  sliderChoice,
  menuChoice,
  buttonsChoice,
  toggle,
  button: actionButton,
};
