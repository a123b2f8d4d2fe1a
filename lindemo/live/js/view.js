// Lays a demo out: its header, its lesson, and the regions that hold its parts.

import { css } from "./bundled.js";
import { Cast } from "./cast.js";
import { button, element, onResize } from "./dom.js";
import { presentButton, settleIn } from "./host.js";
import { Lesson } from "./lesson.js";
import { valuesOf } from "./moment.js";
import { savePicture } from "./picture.js";

/** @typedef {import("./store.js").Store} Store */

/**
 * Show kernel calls' errors, and dim the numbers while they lag behind the controls.
 * @param {Store} store
 * @param {HTMLElement} root
 */
function kernelMessages(store, root) {
  const alert = element("div", { class: "ld-error", role: "alert" });
  store.addEventListener("frame", () => {
    const errors = [...new Set(store.shown.flatMap(({ error }) => error ?? []))].join("\n");
    if (alert.textContent !== errors) alert.textContent = errors;
    if (root.ariaBusy !== String(store.waiting)) root.ariaBusy = String(store.waiting);
  });
  return alert;
}

/**
 * An equation or a line of code with many numbers needs the whole width, so it goes to the foot.
 * @param {any} part
 */
const isLongLine = (part) =>
  ["plain", "code"].includes(part.style) && JSON.stringify(part.text).split('"$number"').length > 8;

/** @param {any[]} parts */
const withoutLongLines = (parts) => parts.filter((part) => !isLongLine(part));

/** @param {Store} store */
function disabledNotes({ disabled }) {
  return [...new Set(Object.values(disabled))].map((reason) => {
    const names = Object.keys(disabled).filter((name) => disabled[name] === reason);
    const text = `Disabled here: ${names.join(", ")}. This ${reason}.`;
    return element("div", { class: "ld-line ld-note" }, text);
  });
}

/**
 * Return the readouts, with the large numbers that lead them set apart: a phone keeps those in view.
 * @param {Cast} cast
 * @param {any[]} parts
 */
function readoutRegions(cast, parts) {
  const other = parts.findIndex((part) => part.kind !== "readout" || part.small);
  const count = other < 0 ? parts.length : other || +["row", "meter"].includes(parts[0].kind);
  return [
    cast.region("ld-headline", parts.slice(0, count)),
    cast.region("ld-details", parts.slice(count)),
  ];
}

/**
 * @param {Cast} cast
 * @param {any[]} parts
 */
function column(cast, parts) {
  const el = cast.region("ld-column", parts);
  el.style.setProperty("--ld-weight", parts.find((part) => part.weight)?.weight ?? 0);
  return el;
}

/**
 * On a phone, pin the main number and plot above controls that are too many to share the screen.
 * @param {Store} store
 * @param {HTMLElement} root
 * @param {HTMLElement} headline
 * @param {HTMLElement} controls
 */
function pinWhenLong(store, root, headline, controls) {
  onResize(store, [headline, controls], () => {
    const above = headline.offsetHeight + (root.querySelector(".ld-main")?.clientHeight ?? 0);
    root.style.setProperty("--ld-headline", `${headline.offsetHeight}px`);
    const long = above + controls.offsetHeight > innerHeight && above < 0.65 * innerHeight;
    root.classList.toggle("ld-pinned", long);
  });
}

/**
 * @param {HTMLElement} el
 * @param {Store} store
 */
export function mount(el, store) {
  const { spec } = store;
  const host = element("div", { class: "lindemo" });
  const root = element("div", { class: "ld-demo", role: "group", "aria-label": spec.title });
  root.classList.toggle("ld-wide", spec.wide);

  const cast = new Cast(store);
  const columns = spec.panels.map((/** @type {any[]} */ parts) => column(cast, parts));
  const controls = cast.region("ld-controls", withoutLongLines(spec.controls));
  const sliders = controls.querySelectorAll(".ld-slider:not(.ld-more *)").length;
  controls.classList.toggle("ld-dense", sliders > 4);
  controls.classList.toggle("ld-crowded", sliders > 7);
  const [headline, details] = readoutRegions(cast, withoutLongLines(spec.readouts));
  const longLines = [...spec.readouts, ...spec.controls].filter(isLongLine);
  const notes = cast.region("ld-notes", [...longLines, ...spec.notes]);
  notes.append(...disabledNotes(store));
  const panels = [...cast.panels.values()];
  const lesson = spec.steps.length ? new Lesson(store, cast, root) : null;

  const reset = button("Reset", "reset", () => (lesson?.step ? lesson.repeat() : store.reset()));
  reset.hidden = !Object.keys(spec.inputs).length && !panels.length;
  const tools = element(
    "div",
    { class: "ld-tools" },
    element("span", { class: "ld-busy" }, "waiting for the kernel…"),
    lesson?.button ?? "",
    reset,
    button("Save PNG", "save", () => savePicture(spec.title, panels, root)),
    presentButton(store, host, root),
  );
  root.append(
    element("div", { class: "ld-header" }, element("strong", {}, spec.title), tools),
    element("div", { class: "ld-lesson" }, lesson?.card.el ?? ""),
    controls,
    element("div", { class: "ld-readouts" }, headline, details),
    element("div", { class: "ld-panels" }, ...columns, kernelMessages(store, root)),
    notes,
  );
  host.append(element("style", {}, css), root);
  el.replaceChildren(host);

  cast.arrange();
  store.watch(
    panels.map((panel) => panel.part.visible),
    () => cast.chooseMain(cast.preferred),
  );
  settleIn(store, host);
  pinWhenLong(store, root, headline, controls);
  lesson?.obeyClicker(host);
  if (spec.step) lesson?.resume(spec.step, spec.asked ? valuesOf(store, spec.asked) : null);
  return { root, tools, notes, panels, lesson };
}
