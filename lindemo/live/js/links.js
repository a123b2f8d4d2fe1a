// Addresses that open a page with one of its demos at a certain moment.
//
// Version 1 is `#lindemo=1.` and then this JSON in base64url: {demo, nth, controls, step, views}.
// It may have `asked` too: see moment.js.
// `demo` is the name from state.py, and `nth` counts the page's demos of that name from 0.

import { button, element, notice } from "./dom.js";
import { keepWork } from "./memory.js";
import { capture, goTo } from "./moment.js";

/**
 * @typedef {import("./moment.js").View} View
 * @typedef {import("./moment.js").Moment & { demo: string, nth: number }} Link
 * @typedef {object} Linked
 * @property {View} view
 * @property {number} nth
 * @property {HTMLElement} refusal where it says that a link is bad
 * @property {(link?: Link) => void} open goes to a link or, with none, to how the demo opened
 */

const MAX_LENGTH = 100_000;
const REFUSAL = "This link is damaged or out of date, so the demo opens as usual.";

/** The page's demos so far. @type {Linked[]} */
const demos = [];
/** The link in the address, until a demo takes it; null if it is unreadable. @type {Link | null | undefined} */
let pending;

/** @param {Link} link */
function encode(link) {
  const bytes = new TextEncoder().encode(JSON.stringify(link));
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `1.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @returns {Link | null | undefined} */
function linkInAddress() {
  const [text] = [location.hash, location.search].flatMap(
    (part) => new URLSearchParams(part.slice(1)).get("lindemo") ?? [],
  );
  if (text === undefined) return undefined;
  if (!text.startsWith("1.") || text.length > MAX_LENGTH) return null;
  try {
    const bytes = atob(text.slice(2).replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (c) => c.charCodeAt(0))));
  } catch {
    return null;
  }
}

/** @param {Linked} demo */
function addressOf({ view, nth }) {
  const link = encode({ demo: view.store.spec.keeping.link, nth, ...capture(view, false) });
  const url = new URL(location.href);
  url.searchParams.delete("lindemo");
  // Slides keep their place in the fragment.
  if (view.root.closest(".reveal")) url.searchParams.set("lindemo", link);
  else url.hash = `lindemo=${link}`;
  return url.href;
}

/** @param {Linked} demo */
function linkButton(demo) {
  const note = demo.view.notes.appendChild(notice());
  const el = button("Link", "link", async () => {
    const address = addressOf(demo);
    const box = element("input", { readonly: true, value: address, "aria-label": "Link" });
    try {
      await navigator.clipboard.writeText(address);
      note.replaceChildren("Link copied:", box);
      el.textContent = "Copied";
      setTimeout(() => (el.textContent = "Link"), 1500);
    } catch {
      note.replaceChildren("Copy this link:", box); // The clipboard needs HTTPS.
      box.focus();
      box.select();
    }
  });
  // Once the demo has moved on, the link on show is no longer to it.
  const withdraw = () => {
    const shown = note.querySelector("input");
    if (shown && shown.value !== addressOf(demo)) note.replaceChildren();
  };
  for (const type of ["settle", "bookmark"]) demo.view.store.addEventListener(type, withdraw);
  el.title = "Copy an address that opens this demo as it is now";
  el.hidden = !/^(https?|file):$/.test(location.protocol);
  return el;
}

/** @param {HTMLElement} el */
const isOnView = (el) => el.checkVisibility({ checkVisibilityCSS: true });

/**
 * Open the folds and choose the tabs that hide an element: those of boxes.py, or a publisher's.
 * @param {HTMLElement} el
 */
function uncover(el) {
  const holder = el.parentElement;
  if (!holder || isOnView(el)) return;
  uncover(holder);
  if (holder instanceof HTMLDetailsElement) holder.open = true;
  else if (holder.matches(".nb-tabs")) el.previousElementSibling?.querySelector("input")?.click();
  else if (el.matches("[role=tabpanel]"))
    document.getElementById(el.getAttribute("aria-labelledby") ?? "")?.click();
}

/** @param {Linked} demo */
function bringUp({ view }) {
  // Scrolling a slide would pull its deck apart.
  if (!view.root.closest(".reveal")) view.root.scrollIntoView();
}

/** @param {Linked} demo */
function refuse(demo) {
  pending = undefined;
  demo.open();
  demo.refusal.replaceChildren(REFUSAL);
  bringUp(demo);
}

/**
 * Give the link to the demo that it names, if that has arrived.
 * @param {boolean} complete whether all the page's demos have
 */
export function followLink(complete) {
  if (pending === undefined || !demos.length) return;
  const link = pending;
  const demo = demos.find(
    ({ view, nth }) => view.store.spec.keeping.link === link?.demo && nth === link?.nth,
  );
  if (!demo || !link) {
    // A bad link opens no fold, which might hold an answer, so a demo on view refuses it.
    const onView = demos.find(({ view }) => isOnView(view.root));
    if (complete || (!link && onView)) refuse(onView ?? demos[0]);
    return;
  }
  pending = undefined;
  for (const { refusal } of demos) refusal.replaceChildren();
  uncover(demo.view.root);
  bringUp(demo);
  try {
    demo.open(link);
  } catch {
    refuse(demo);
  }
}

/**
 * Give a demo in a page its Link and Restore buttons, and open it at the address's link to it.
 * @param {View} view
 */
export function addLinks(view) {
  if (!demos.length) {
    pending = linkInAddress();
    addEventListener("hashchange", () => {
      pending = location.hash.includes("lindemo=") ? linkInAddress() : undefined;
      followLink(document.readyState !== "loading");
    });
  }
  const [usual, unasked] = [capture(view, true), keepWork(view)];
  const name = view.store.spec.keeping.link;
  /** @type {Linked} */
  const demo = {
    view,
    nth: demos.filter((other) => other.view.store.spec.keeping.link === name).length,
    refusal: notice(),
    open: (link) => unasked(() => goTo(view, link ?? usual)),
  };
  demos.push(demo);
  view.tools.after(demo.refusal);
  view.tools.querySelector("[data-action=save]")?.before(linkButton(demo));
  followLink(false);
}
