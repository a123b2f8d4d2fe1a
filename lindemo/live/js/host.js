// Living in someone else's page: its theme, its keyboard shortcuts, and the whole screen.

import { button, element, onResize } from "./dom.js";

/** @typedef {import("./store.js").Store} Store */

/** Present shrinks its type no further than this, in pixels, to fit the screen. */
const SMALLEST = 10;

/**
 * Tell whether a CSS colour, in any notation, is a light one.
 * @param {string} color
 */
function isLight(color) {
  const context = element("canvas", { width: 1, height: 1 }).getContext("2d");
  if (!context) return false;
  context.fillStyle = color;
  const [red, green, blue] = /^rgb/.test(color)
    ? (color.match(/[\d.]+/g) ?? []).map(Number)
    : (context.fillRect(0, 0, 1, 1), context.getImageData(0, 0, 1, 1).data);
  return red + green + blue > 400;
}

/**
 * Hosts name their themes in many ways, but a dark one always has light text.
 * @param {Store} store
 * @param {HTMLElement} host inherits the host's text colour
 */
function followTheme(store, host) {
  let seen = "";
  const update = () => {
    const { color } = getComputedStyle(host);
    if (!color || color === seen) return;
    const theme = isLight((seen = color)) ? "dark" : "light";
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

/**
 * A notebook would take arrows, Enter and letters as its shortcuts. It keeps those with Ctrl.
 * Shift+Enter moves on to the next cell without running this one, which would wipe the tuning.
 * @param {HTMLElement} host
 */
function keepKeys(host) {
  host.tabIndex = -1; // So that a click on a plot, too, brings the keys here.
  host.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.stopPropagation();
    const cell = host.closest(".jp-Cell");
    if (!(event.shiftKey && event.key === "Enter" && cell instanceof HTMLElement)) return;
    event.preventDefault();
    if (host.matches(":fullscreen")) return;
    cell.focus();
    const down = { key: "ArrowDown", code: "ArrowDown", keyCode: 40, bubbles: true };
    cell.dispatchEvent(new KeyboardEvent("keydown", { ...down, cancelable: true }));
  });
}

/**
 * Shift+Enter runs a cell and goes to the next, which a notebook then holds in place: a demo that
 * arrives between the two would be pushed off the top of the window before it had been seen.
 * @param {Store} store
 * @param {HTMLElement} el
 */
export function keepInSight(store, el) {
  let arrived = false;
  onResize(store, [el], () => {
    if (arrived || !el.offsetHeight) return;
    arrived = true;
    const [output, next] = [
      el.closest(".jp-OutputArea"),
      el.closest(".jp-Cell")?.nextElementSibling,
    ];
    const pane = el.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect();
    if (!output || !pane || !next?.matches(".jp-mod-active")) return;
    const scrolledOn = next.getBoundingClientRect().bottom < pane.top;
    if (output.getBoundingClientRect().top < pane.top && !scrolledOn) output.scrollIntoView();
  });
}

/**
 * @param {Store} store
 * @param {HTMLElement} host
 */
export function settleIn(store, host) {
  followTheme(store, host);
  followPointer(store, host);
  keepKeys(host);
  // JupyterLab keeps hold of a removed view's element, and through it would keep everything.
  store.life.signal.addEventListener("abort", () => host.remove());
}

/**
 * Return the button that fills the screen, with the largest type at which everything fits.
 * @param {Store} store
 * @param {HTMLElement} host
 * @param {HTMLElement} root
 */
export function presentButton(store, host, root) {
  const presenting = () => host.matches(":fullscreen");
  const el = button("Present", "present", () =>
    presenting() ? document.exitFullscreen() : host.requestFullscreen(),
  );
  el.hidden = !document.fullscreenEnabled;

  const overflows = () =>
    host.scrollHeight > host.clientHeight || host.scrollWidth > host.clientWidth;
  const shrink = () => {
    // A phone's screen scrolls instead.
    if (!presenting() || host.clientWidth <= 640) return;
    const first = parseFloat(getComputedStyle(root).fontSize);
    for (let size = first - 0.5; overflows() && size >= SMALLEST; size -= 0.5)
      root.style.fontSize = `${size}px`;
    if (parseFloat(getComputedStyle(root).fontSize) !== first) store.emit("restyle");
  };
  const refit = () => {
    if (root.style.fontSize) store.emit("restyle");
    root.style.fontSize = "";
    shrink();
  };
  host.addEventListener("fullscreenchange", () => {
    el.textContent = presenting() ? "Exit" : "Present";
    if (presenting() && !host.matches(":focus-within")) host.focus();
    refit();
  });
  store.addEventListener("relayout", refit);
  onResize(store, [root], shrink);
  window.addEventListener("resize", () => presenting() && refit(), { signal: store.life.signal });
  return el;
}
