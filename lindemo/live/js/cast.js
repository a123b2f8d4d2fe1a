// Builds a demo's parts, and shows, hides and points at them by the keys that cast.py gave them.

import { CONTROLS } from "./controls.js";
import { element, liveText } from "./dom.js";
import { Panel } from "./panel.js";
import { READOUTS } from "./readouts.js";

/** How long the other traces stay dimmed when one is pointed at, in milliseconds. */
const SPOTLIGHT = 2200;

/**
 * What is never visible in the plain view is here for a lesson, and hidden by the cast instead.
 * @param {any} part
 */
const unhidden = (part) => (part.visible === false ? { ...part, visible: true } : part);

export class Cast {
  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
    /** The parts and gauges. @type {Map<string, HTMLElement>} */
    this.elements = new Map();
    /** @type {Map<string, Panel>} */
    this.panels = new Map();
    /** The keys of all that only a lesson shows. @type {Set<string>} */
    this.extras = new Set();
    /** The descriptions of the parts in the plain view. @type {any[]} */
    this.regulars = [];
    /** @type {HTMLDetailsElement[]} */
    this.folds = [];
    this.timer = 0;
    /** @type {string[]} */
    this.preferred = [];
  }

  /**
   * @param {string} name its class
   * @param {any[]} parts
   * @returns {HTMLElement}
   */
  region(name, parts) {
    return element("div", { class: name }, ...parts.map((part) => this.#part(part)));
  }

  /** @param {any} given */
  #part(given) {
    const [{ store }, part] = [this, unhidden(given)];
    const el = this.#build(part);
    // A panel hides itself, in a way that keeps its picture.
    if (part.kind !== "panel")
      store.watch(part.visible, () => (el.hidden = !store.resolve(part.visible ?? true)));
    if (part.key === undefined) return el;
    this.elements.set(part.key, el);
    if (part === given) this.regulars.push(part);
    else this.extras.add(part.key);
    const gauge = part.gauge && el.querySelector(".ld-gauge");
    if (gauge) this.elements.set(`${part.key}.gauge`, gauge);
    return el;
  }

  /**
   * @param {any} part
   * @returns {HTMLElement}
   */
  #build(part) {
    const { store } = this;
    if (part.kind === "row") return this.region("ld-row", part.parts);
    if (part.kind === "more") {
      const summary = element("summary", {}, liveText(store, part.label));
      const fold = element("details", { class: "ld-more" }, summary);
      fold.append(this.region("ld-row", part.parts));
      fold.addEventListener("toggle", () => store.emit("relayout"));
      this.folds.push(fold);
      return fold;
    }
    if (part.kind === "panel") {
      part.traces.forEach((/** @type {any} */ trace, /** @type {number} */ index) => {
        if (trace.visible === false) this.extras.add(`${part.key}.${index}`);
      });
      const panel = new Panel(store, { ...part, traces: part.traces.map(unhidden) });
      this.panels.set(part.key, panel);
      return panel.el;
    }
    /** @type {Record<string, import("./controls.js").Builder>} */
    const builders = { ...CONTROLS, ...READOUTS };
    return builders[part.kind](store, part);
  }

  /**
   * Show all but what is `hidden`. Of that, what is not `absent` keeps its room, for later.
   * @param {Set<string>} hidden
   * @param {Set<string>} absent
   */
  arrange(hidden = this.extras, absent = hidden) {
    for (const [key, el] of this.elements) {
      el.classList.toggle("ld-absent", absent.has(key));
      el.classList.toggle("ld-veiled", hidden.has(key));
    }
    for (const [key, panel] of this.panels) panel.conceal(this.#traces(key, hidden));
  }

  /** @param {string[]} keys */
  point(keys) {
    for (const [key, el] of this.elements) el.classList.toggle("ld-pointed", keys.includes(key));
    /** @param {string[]} lit */
    const light = (lit) =>
      this.panels.forEach((panel, key) => panel.spotlight(this.#traces(key, new Set(lit))));
    light(keys);
    clearTimeout(this.timer);
    if (keys.length) this.timer = setTimeout(() => light([]), SPOTLIGHT);
  }

  /**
   * Mark the panel that a phone keeps beside the controls: one of `preferred`, or else the first.
   * @param {string[]} [preferred] keys of panels or of their traces
   */
  chooseMain(preferred = []) {
    this.preferred = preferred;
    const keys = [...preferred.map((key) => key.split(".")[0]), ...this.panels.keys()];
    const els = keys.flatMap((key) => this.panels.get(key)?.el ?? []);
    const main = els.find((el) => el.matches(".ld-column > :not([hidden], .ld-veiled)"));
    for (const el of els) el.classList.toggle("ld-main", el === main);
  }

  /**
   * @param {string} panel its key
   * @param {Set<string>} keys
   * @returns {Set<number>} the positions of its traces that are among the keys
   */
  #traces(panel, keys) {
    const own = [...keys].filter((key) => key.startsWith(`${panel}.`));
    return new Set(own.map((key) => Number(key.slice(panel.length + 1))));
  }
}
