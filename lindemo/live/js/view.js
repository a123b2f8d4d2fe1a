// Lays a demo out, and gives it its theme, Present mode and messages.

import { css } from "./bundled.js";
import { CONTROLS } from "./controls.js";
import { button, element } from "./dom.js";
import { Panel } from "./panel.js";
import { savePicture } from "./picture.js";
import { READOUTS } from "./readouts.js";

/** @typedef {import("./store.js").Store} Store */

/**
 * Hosts name their themes in many ways, but a dark one always has light text.
 * @param {Store} store
 * @param {HTMLElement} host inherits the host's text colour
 */
function followTheme(store, host) {
  const update = () => {
    const [red, green, blue] = (getComputedStyle(host).color.match(/[\d.]+/g) ?? []).map(Number);
    const theme = red + green + blue > 400 ? "dark" : "light";
    if (host.dataset.theme === theme) return;
    host.dataset.theme = theme;
    // A page that is hidden only between two frames has no size now, and no observer would tell.
    requestAnimationFrame(() => store.emit("restyle"));
  };
  host.dataset.theme = "light";
  // The style sheet gives `color` a transition, so that a change of theme fires an event.
  // JupyterLab hides the page as it changes, which cancels the transition.
  for (const type of ["transitionend", "transitioncancel"]) host.addEventListener(type, update);
  const [size, body] = [new ResizeObserver(update), new MutationObserver(update)];
  size.observe(host);
  body.observe(document.body, { attributes: true });
  store.life.signal.addEventListener("abort", () => [size, body].forEach((o) => o.disconnect()));
}

/**
 * @param {Store} store
 * @param {HTMLElement} host
 */
function followPointer(store, host) {
  const options = { capture: true, signal: store.life.signal };
  host.addEventListener("pointerdown", () => (store.held = new Set()), options);
  const letGo = () => {
    if (store.held?.size && !store.glider) store.settle();
    store.held = null;
  };
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, letGo, options);
}

/** @param {HTMLElement} host */
function presentButton(host) {
  const el = button("Present", "present", () =>
    host.matches(":fullscreen") ? document.exitFullscreen() : host.requestFullscreen(),
  );
  host.addEventListener("fullscreenchange", () => {
    el.textContent = host.matches(":fullscreen") ? "Exit" : "Present";
  });
  el.hidden = !document.fullscreenEnabled;
  return el;
}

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
 * @param {HTMLElement} el
 * @param {Store} store
 */
export function mount(el, store) {
  const { spec } = store;
  /** @type {Panel[]} */
  const panels = [];
  /** @type {Record<string, import("./controls.js").Builder>} */
  const builders = {
    ...CONTROLS,
    ...READOUTS,
    row: (_, { parts }) => region("ld-row", parts),
    panel: (_, part) => panels[panels.push(new Panel(store, part)) - 1].el,
  };
  /** @type {(name: string, parts: any[]) => HTMLElement} */
  const region = (name, parts) =>
    element("div", { class: name }, ...parts.map((part) => builders[part.kind](store, part)));

  const columns = spec.panels.map((/** @type {any[]} */ parts) => {
    const column = region("ld-column", parts);
    column.style.setProperty("--ld-weight", parts.find((part) => part.weight)?.weight ?? 0);
    return column;
  });
  const controls = region("ld-controls", spec.controls);
  const sliders = controls.querySelectorAll(".ld-slider").length;
  if (sliders > 4)
    controls.classList.add(sliders > (spec.wide ? 6 : 7) ? "ld-compact" : "ld-close");
  const notes = region("ld-notes", spec.notes);
  for (const reason of new Set(Object.values(store.disabled))) {
    const names = Object.keys(store.disabled).filter((name) => store.disabled[name] === reason);
    notes.append(
      element(
        "div",
        { class: "ld-line ld-note" },
        `Disabled here: ${names.join(", ")}. This ${reason}.`,
      ),
    );
  }

  const host = element("div", { class: "lindemo" });
  // A notebook would take arrows, Enter and letters as its own shortcuts. It keeps run and save.
  host.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, shiftKey } = event;
    if (!ctrlKey && !metaKey && !(shiftKey && key === "Enter")) event.stopPropagation();
  });
  const root = element("div", { class: "ld-demo", role: "group", "aria-label": spec.title });
  root.classList.toggle("ld-wide", spec.wide);
  const reset = button("Reset", "reset", () => store.reset());
  reset.hidden = !Object.keys(spec.inputs).length;
  root.append(
    element(
      "div",
      { class: "ld-header" },
      element("strong", { title: spec.title }, spec.title),
      element("span", { class: "ld-busy" }, "waiting for the kernel…"),
      reset,
      button("Save PNG", "save", () => savePicture(spec.title, panels)),
      presentButton(host),
    ),
    controls,
    region("ld-readouts", spec.readouts),
    element("div", { class: "ld-panels" }, ...columns, kernelMessages(store, root)),
    notes,
  );
  host.append(element("style", {}, css), root);
  el.replaceChildren(host);
  // JupyterLab keeps hold of a removed view's element, and through it would keep everything.
  store.life.signal.addEventListener("abort", () => host.remove());
  followTheme(store, host);
  followPointer(store, host);
}
