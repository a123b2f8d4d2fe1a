// Demos and figures that page.py has put in a page, each shown as soon as it has arrived.

import { loadPlotly, plotlyIsWanted, version } from "./bundled.js";
import { showFigure } from "./figure.js";
import { addLinks, followLink } from "./links.js";
import { sleep, unpack } from "./scripts.js";
import { Store } from "./store.js";
import { mount } from "./view.js";

/** @type {WeakSet<Element>} */
const claimed = new WeakSet();
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

const wholePage = new Promise((resolve) => {
  if (document.readyState !== "loading") resolve(null);
  else document.addEventListener("DOMContentLoaded", resolve);
});

/** Let the browser paint, which a tab in the background never does. */
const painted = () =>
  Promise.race([new Promise(requestAnimationFrame).then(() => sleep(0)), sleep(100)]);

async function supplyPlotly() {
  await Promise.all([wholePage, plotlyIsWanted()]);
  const holder = document.querySelector("script[data-lindemo-plotly]");
  if (holder)
    loadPlotly(() => holder.getAttribute("data-lindemo-plotly") || unpack(holder.textContent));
}

/** @param {HTMLElement} el */
function show(el) {
  const data = JSON.parse(el.textContent);
  // A host's MathJax would take the text between two dollar signs for TeX.
  el.classList.add("mathjax_ignore", "tex2jax_ignore");
  if (el.dataset.lindemo === "figure") return showFigure(el, data);
  const store = new Store(data);
  addLinks({ store, ...mount(el, store) });
}

function showArrivals() {
  for (const data of document.querySelectorAll(`script[data-for="${version}"]`)) {
    const el = /** @type {HTMLElement} */ (data.parentElement);
    // Until the script that follows it has been read, an element may be incomplete.
    if (claimed.has(el) || (!el.nextSibling && document.readyState === "loading")) continue;
    claimed.add(el);
    turn = turn.then(() => show(el)).then(painted, reportError);
  }
  return turn;
}

/** Bring to life whatever has arrived since the last call, one to a frame, from the top. */
export function showAll() {
  showArrivals();
  supplyPlotly();
  wholePage.then(showArrivals).then(() => followLink(true));
}
