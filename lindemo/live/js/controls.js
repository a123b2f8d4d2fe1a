// Choices, toggles and buttons.

import { button, element, liveText, longestText, spacer } from "./dom.js";
import { glide } from "./glide.js";
import { bind, label, undoOnScroll } from "./input.js";
import { slider } from "./slider.js";

/** @typedef {(store: import("./store.js").Store, part: any) => HTMLElement} Builder */

/** A second press within so many milliseconds is the rest of a double click. */
const DOUBLE_CLICK = 500;

/** @type {Builder} */
function sliderChoice(store, part) {
  const input = element("input", { type: "range", min: 0, max: part.options.length - 1, step: 1 });
  const range = bind(store, part, input, () => input.valueAsNumber);
  const shown = element("span", { class: "ld-box" });
  store.watch(part.state, () => {
    range.valueAsNumber = store.number(part.state);
    shown.textContent = part.options[range.valueAsNumber];
    range.setAttribute("aria-valuetext", part.options[range.valueAsNumber]);
  });
  undoOnScroll(store, range);
  const longest = Math.max(...part.options.map((/** @type {string} */ text) => text.length));
  shown.style.minWidth = `${Math.min(longest, 12) + 1}ch`;
  return element("div", { class: "ld-slider" }, label(store, part), shown, range);
}

/** @type {Builder} */
function menuChoice(store, part) {
  const menu = element(
    "select",
    {},
    ...part.options.map((/** @type {string} */ text) => new Option(text)),
  );
  bind(store, part, menu, () => menu.selectedIndex);
  // A closed menu cuts a long option short, so it lies unseen over a copy that can wrap.
  const shown = element("span", { "aria-hidden": "true" });
  store.watch(part.state, () => {
    menu.selectedIndex = store.number(part.state);
    shown.textContent = part.options[menu.selectedIndex];
  });
  const room = spacer(longestText(store, { options: part.options }));
  const box = element("span", { class: "ld-menu ld-stack" }, room, shown, menu);
  return element("label", { class: "ld-choice" }, label(store, part), box);
}

/** @type {Builder} */
function buttonsChoice(store, part) {
  const group = `ld-${Math.random()}`;
  const options = part.options.map((/** @type {string} */ text, /** @type {number} */ index) => {
    const input = element("input", { type: "radio", name: group, value: text });
    bind(store, { ...part, label: text }, input, () => index);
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
  bind(store, part, input, () => +input.checked);
  store.watch(part.state, () => (input.checked = store.number(part.state) > 0));
  return element("label", { class: "ld-option" }, input, label(store, part));
}

/** @type {Builder} */
function actionButton(store, part) {
  let began = -Infinity;
  const el = button(liveText(store, part.label), part.name, (event) => {
    if (store.glider === part) {
      if (event.detail < 2 && event.timeStamp - began > DOUBLE_CLICK) store.glider = null;
      return;
    }
    began = event.timeStamp;
    if (part.camera) store.emit("camera", store.resolve(part.camera));
    const target = store.outcome(part.changes);
    if (part.start.length) store.edit(store.outcome(part.start));
    // Playing from a start keeps an even pace; going to a place eases in and out.
    glide(store, part, target, { seconds: part.seconds, even: part.start.length > 0 });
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
