// Numbers, meters, lines of text and tables.

import { button, element, liveText, longestText, onResize, spacer, steady } from "./dom.js";

/** @typedef {import("./controls.js").Builder} Builder */

/** @type {Builder} */
function readout(store, { label, number, unit, color, small }) {
  const name = element("span", { class: "ld-label" }, liveText(store, label));
  const el = element(
    "div",
    { class: small ? "ld-readout ld-minor" : "ld-readout" },
    name,
    element("b", {}, liveText(store, number, { urgent: !small }), unit),
  );
  el.classList.toggle("ld-alone", !small && !unit);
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
  const keys = readouts.map((/** @type {any} */ part) => readout(store, { ...part, small: true }));
  return element(
    "div",
    { class: "ld-meter" },
    element("div", { class: "ld-track" }, ...bars),
    ...keys,
  );
}

/**
 * Return live text in the room that it needs at its longest, so that it pushes nothing about.
 * @param {import("./store.js").Store} store
 * @param {any} text
 */
function roomy(store, text) {
  const terms = (text.$text ?? [text]).map((/** @type {any} */ piece) => {
    const longest = longestText(store, piece);
    return piece?.$text ? longest.replaceAll(" ", "\u00a0") : longest; // A term wraps as one.
  });
  const words = element("span", {}, liveText(store, text));
  return element("span", { class: "ld-stack" }, words, spacer(terms.join("")));
}

/**
 * @param {import("./store.js").Store} store
 * @param {any} text
 */
function announced(store, text) {
  return element("div", { class: "ld-line ld-status", role: "status" }, roomy(store, text));
}

/** @type {Builder} */
function status(store, { text }) {
  const el = announced(store, text);
  store.watch(text, () => el.classList.toggle("ld-highlight", store.resolve(text).startsWith("✓")));
  return steady(store, el);
}

/**
 * @param {import("./store.js").Store} store
 * @param {any} text
 */
function copyable(store, text) {
  const words = element("code", {}, roomy(store, text));
  const copy = button("Copy", "copy", () => {
    // Selecting shows what was copied, and leaves Ctrl+C to work where the clipboard is barred.
    getSelection()?.selectAllChildren(words);
    navigator.clipboard?.writeText(store.resolve(text)).catch(() => {});
  });
  return element("div", { class: "ld-line ld-code" }, words, copy);
}

/** @type {Builder} */
function line(store, { text, style, highlight }) {
  const el =
    { status: announced, code: copyable }[/** @type {"status" | "code"} */ (style)]?.(
      store,
      text,
    ) ??
    element(
      "div",
      { class: `ld-line ld-${style}` },
      (style === "note" ? liveText : roomy)(store, text),
    );
  store.watch(highlight, () => el.classList.toggle("ld-highlight", store.number(highlight) > 0));
  return store.sources(text).length ? steady(store, el) : el;
}

/**
 * Make a table that is too wide fit: by smaller type and, failing that, with each row as a block.
 * @param {HTMLElement} frame
 * @param {HTMLTableElement} table
 */
function fit(frame, table) {
  const tooWide = () => table.offsetWidth > frame.clientWidth + 1;
  const isMatrix = table.matches(".ld-matrix");
  table.classList.remove("ld-blocks");
  for (const size of isMatrix ? [1, 0.9, 0.8, 0.7, 0.6] : [1, 0.92, 0.85]) {
    table.style.fontSize = `${size}em`;
    if (!tooWide()) return;
  }
  table.classList.toggle("ld-blocks", !isMatrix);
}

/** @type {Builder} */
function table(store, { rows, header, caption, matrix }) {
  /** @type {(tag: "th" | "td", cells: any[]) => HTMLElement} */
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      ...cells.map((cell, i) =>
        element(
          cell === "" ? "td" : tag,
          { "data-heading": tag === "td" && i > 0 && store.resolve(header[i] ?? null) },
          liveText(store, cell),
        ),
      ),
    );
  const el = element(
    "table",
    { class: matrix ? "ld-matrix" : "ld-table" },
    element("caption", {}, liveText(store, caption)),
    ...(header.length ? [element("thead", {}, row("th", header))] : []),
    element("tbody", {}, ...rows.map((/** @type {any[]} */ cells) => row("td", cells))),
  );
  const frame = element("div", { class: "ld-frame" }, el);
  onResize(store, [frame, el], () => fit(frame, el));
  return frame;
}

export const READOUTS = { readout, meter, line, status, table };
