// Numbers, meters, lines of text and tables.

import { button, element, liveText } from "./dom.js";

/** @typedef {import("./controls.js").Builder} Builder */

/** @type {Builder} */
function readout(store, { label, number, unit, color }) {
  const name = element("span", { class: "ld-label" }, liveText(store, label));
  const el = element(
    "div",
    { class: "ld-readout" },
    name,
    element("b", {}, liveText(store, number), unit),
  );
  if (color) name.prepend(element("i", { class: "ld-chip" }));
  el.style.setProperty("--ld-color", color);
  return el;
}

/** @type {Builder} */
function meter(store, { readouts, shares }) {
  const bars = readouts.map((/** @type {any} */ { color }, /** @type {number} */ i) => {
    const bar = element("i");
    bar.style.backgroundColor = color;
    store.watch(shares[i], () => (bar.style.width = `${100 * store.number(shares[i]) || 0}%`));
    return bar;
  });
  const keys = readouts.map((/** @type {any} */ part) => readout(store, part));
  return element(
    "div",
    { class: "ld-meter" },
    element("div", { class: "ld-track" }, ...bars),
    ...keys,
  );
}

/** @type {Builder} */
function line(store, { text, style, highlight }) {
  const words = element(style === "code" ? "code" : "span", {}, liveText(store, text));
  const el = element(
    "div",
    { class: `ld-line ld-${style}`, role: style === "status" && "status" },
    words,
  );
  store.watch(highlight, () => el.classList.toggle("ld-highlight", store.number(highlight) > 0));
  if (style === "code") {
    const copy = button("Copy", "copy", () => {
      // Selecting shows what was copied, and leaves Ctrl+C to work where the clipboard is barred.
      getSelection()?.selectAllChildren(words);
      navigator.clipboard?.writeText(store.resolve(text)).catch(() => {});
    });
    el.append(copy);
  }
  return el;
}

/** @type {Builder} */
function table(store, { rows, header, caption, matrix }) {
  /** @type {(tag: "th" | "td", cells: any[]) => HTMLElement} */
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      ...cells.map((cell) => element(cell === "" ? "td" : tag, {}, liveText(store, cell))),
    );
  return element(
    "table",
    matrix ? { class: "ld-matrix" } : { class: "ld-table", tabindex: 0 /* It may scroll. */ },
    element("caption", {}, liveText(store, caption)),
    ...(header.length ? [element("thead", {}, row("th", header))] : []),
    element("tbody", {}, ...rows.map((/** @type {any[]} */ cells) => row("td", cells))),
  );
}

export const READOUTS = { readout, meter, line, table };
