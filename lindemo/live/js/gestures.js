// Hands a panel's pointer and keys to whichever of its grips they are meant for.

import { element } from "./dom.js";
import { ANYWHERE, brush, drag, turntable } from "./grips.js";
import { handle } from "./handle.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {import("./grips.js").Grip & { inPlay: () => boolean }} Grip
 */

/** @type {Record<string, (panel: Panel, gesture: any) => import("./grips.js").Grip>} */
const GRIPS = { handle, drag, brush };
/** How near a mark, in pixels, a press takes hold of it. */
const [MOUSE_REACH, FINGER_REACH] = [18, 24];
/** How far sideways a finger goes before it is known not to be scrolling. */
const SWIPE = 6;

/**
 * Return a test of whether a gesture is on offer. It is not while all that it moves is concealed.
 * @param {Panel} panel
 * @param {any} gesture
 */
function availability(panel, gesture) {
  const { store, part } = panel;
  const changed = (gesture.changes ?? [gesture]).map((/** @type {any} */ { state }) => state.$);
  const moved = [...part.traces.keys()].filter((i) =>
    store.sources(part.traces[i]).some((source) => changed.includes(source)),
  );
  const hidden = () => moved.length > 0 && moved.every((i) => panel.conceals(i) || !panel.shows(i));
  return () =>
    store.resolve(gesture.visible ?? true) && !(moved.some((i) => panel.conceals(i)) && hidden());
}

/** @type {(panel: Panel, grips: Grip[]) => void} */
function followPointer(panel, grips) {
  const { stage, store } = panel;
  /** @type {{ grip: Grip, id: number, from: number[], begun: boolean } | null} */
  let held = null;
  /** @type {Grip | undefined} */
  let lit;

  /** @param {PointerEvent} event */
  const place = ({ clientX, clientY }) => {
    const { left, top, width } = stage.getBoundingClientRect();
    const scale = width / stage.offsetWidth; // A slide show scales its slides.
    return [(clientX - left) / scale, (clientY - top) / scale];
  };
  /** @param {PointerEvent} event */
  const claimant = (event) => {
    const onToolbar = /** @type {Element} */ (event.target).closest(".modebar");
    if (onToolbar || !panel.plot.size[0] || !(panel.projection || panel.part.is3d)) return {};
    const [x, y] = place(event);
    const reach = (event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH) * panel.look.zoom;
    const claims = grips.map((grip) => (grip.inPlay() ? grip.claim(x, y, reach) : Infinity));
    const best = Math.min(...claims);
    return {
      grip: best < Infinity ? grips[claims.indexOf(best)] : undefined,
      firm: best < ANYWHERE,
    };
  };
  /** @param {Grip | undefined} grip */
  const light = (grip) => {
    const cursor = held && grip?.cursor === "grab" ? "grabbing" : (grip?.cursor ?? "");
    if (stage.dataset.cursor !== cursor) stage.style.cursor = stage.dataset.cursor = cursor;
    if (grip === lit) return;
    lit = grip;
    panel.draw();
  };
  /** @param {PointerEvent} event */
  const begin = (event) => {
    if (!held || held.begun) return;
    held.begun = true;
    held.grip.start(held.from[0], held.from[1], event);
  };
  const letGo = () => {
    const { grip, begun } = held ?? {};
    held = null;
    light(undefined);
    if (!begun) return;
    grip?.end?.();
    store.settle();
    panel.draw();
  };

  stage.addEventListener("pointerdown", (event) => {
    const { grip, firm } = event.button || held ? {} : claimant(event);
    if (!grip) return;
    held = { grip, id: event.pointerId, from: place(event), begun: false };
    stage.setPointerCapture(event.pointerId);
    light(grip);
    // A finger that is on no mark may be about to scroll the page.
    if (firm || event.pointerType !== "touch") begin(event);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!held) return light(event.buttons ? undefined : claimant(event).grip);
    if (event.pointerId !== held.id) return;
    const [x, y] = place(event);
    const [dx, dy] = [Math.abs(x - held.from[0]), Math.abs(y - held.from[1])];
    if (dx > SWIPE && dx > dy) begin(event);
    if (held.begun) held.grip.move(x, y);
  });
  stage.addEventListener("pointerup", (event) => event.pointerId === held?.id && begin(event));
  stage.addEventListener("lostpointercapture", (event) => {
    if (event.target === stage && event.pointerId === held?.id) letGo();
  });
  stage.addEventListener("pointerleave", () => held || light(undefined));
  // What has been taken hold of neither scrolls the page nor reaches plotly.
  for (const type of ["mousedown", "touchstart", "touchmove"]) {
    const keep = (/** @type {Event} */ event) => {
      if (!held?.begun) return;
      event.stopPropagation();
      if (type !== "mousedown" && event.cancelable) event.preventDefault();
    };
    stage.addEventListener(type, keep, { capture: true, passive: false });
  }

  panel.overlays.add((context) => {
    for (const grip of grips) {
      const [el, inPlay] = [grip.el ?? stage, grip.inPlay()];
      if (grip.el && grip.el.hidden === inPlay) grip.el.hidden = !inPlay;
      if (!inPlay) continue;
      context.save();
      grip.paint?.(context, grip === lit, el.matches(":focus-visible"));
      context.restore();
    }
  });
}

/** @type {(panel: Panel, grip: Grip) => void} */
function followKeys(panel, grip) {
  const el = grip.el ?? panel.stage;
  el.tabIndex = 0;
  if (!(el instanceof HTMLButtonElement)) el.role = "application";
  el.setAttribute("aria-description", grip.help);
  el.addEventListener("keydown", (event) => {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (event.target !== el || !plain || !grip.inPlay() || !grip.key(event)) return;
    event.preventDefault();
    panel.store.settle();
    panel.draw();
  });
  for (const type of ["focus", "blur"]) el.addEventListener(type, () => panel.draw());
}

/** @param {Panel} panel */
export function addGestures(panel) {
  const { part, stage } = panel;
  /** @type {Grip[]} */
  const grips = part.gestures.map((/** @type {any} */ gesture) => {
    stage.classList.add(`ld-${gesture.kind === "handle" ? "handled" : gesture.kind}`);
    return { ...GRIPS[gesture.kind](panel, gesture), inPlay: availability(panel, gesture) };
  });
  if (part.is3d) grips.push({ ...turntable(panel), inPlay: () => true });
  stage.classList.toggle("ld-turnable", part.is3d);
  // The plot itself takes the keys for one grip. Each other has its own stop in the tab order.
  for (const grip of grips.filter(({ el }) => !el).slice(1))
    grip.el = element("div", { class: "ld-grip", "aria-label": grip.help });
  stage.append(...grips.flatMap(({ el }) => el ?? []));
  for (const grip of grips) followKeys(panel, grip);
  if (grips.length) followPointer(panel, grips);
  stage.addEventListener("dblclick", () => panel.restoreView());
}
