// A knob that is pulled up and down, in a 2D or a 3D panel.

import { element } from "./dom.js";
import { clamp } from "./frame.js";
import { ARROWS, nudge, points } from "./grips.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {import("./frame.js").Projection} Projection
 * @typedef {import("./grips.js").Grip} Grip
 */

/** A press on a handle's line has a weaker claim than a press on any knob or point. */
const ON_LINE = 1e3;
const ARROWHEADS = new Path2D("M-3.5-1.2h7L0-5.5zM-3.5 1.2h7L0 5.5z");

/** @type {(line: { x: Float64Array, y: Float64Array }, px: number, py: number) => number} */
function distanceToLine({ x, y }, px, py) {
  let least = Infinity;
  for (let i = 0; i + 1 < x.length; i++) {
    const [dx, dy] = [x[i + 1] - x[i], y[i + 1] - y[i]];
    const t = clamp(((px - x[i]) * dx + (py - y[i]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    const distance = Math.hypot(x[i] + t * dx - px, y[i] + t * dy - py);
    if (distance < least) least = distance;
  }
  return least;
}

/** @type {(panel: Panel, gesture: any) => Grip} */
export function handle(panel, gesture) {
  const { store } = panel;
  const el = element("button", { type: "button", class: "ld-handle" });
  store.watch(gesture.label, () => {
    el.title = el.ariaLabel = el.dataset.handle = store.resolve(gesture.label);
  });

  // Moving an element costs more than drawing the knob, and nobody can point at it during a drag.
  let spot = "";
  const follow = () => (el.style.transform = spot);
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, follow, { capture: true, signal: store.life.signal });

  /** Return its true height, and the upright track on which it shows, by shares of the axis. */
  const track = () => {
    const { scales, toPixels } = /** @type {Projection} */ (panel.projection);
    /** @type {number[]} */
    const at = gesture.at.map((/** @type {any} */ each) => store.number(each));
    const shares = at.map((value, i) => clamp(scales[i].toShare(value), 0, 1));
    const [x, y] = shares.map((share, i) => scales[i].fromShare(share));
    const { fromShare } = scales[at.length - 1];
    const pixel = (/** @type {number} */ share) => {
      const out = toPixels([x], [at.length === 3 ? y : fromShare(share)], [fromShare(share)]);
      return [out.x[0], out.y[0]];
    };
    return { height: at[at.length - 1], share: shares[at.length - 1], pixel, fromShare };
  };
  const place = () => {
    const { pixel, share } = track();
    const [[x, y], [width, height], edge] = [pixel(share), panel.plot.size, 10 * panel.look.zoom];
    return [clamp(x, edge, width - edge), clamp(y, edge, height - edge)];
  };

  /** @type {(x: number, y: number) => void} */
  let pull = () => {};
  /** @type {(x0: number, y0: number, onLine: boolean) => void} */
  const grab = (x0, y0, onLine) => {
    const { height, share, pixel, fromShare } = track();
    const before = Object.entries(store.spec.inputs).map(([name, { node }]) => [
      name,
      node,
      store.values[name],
    ]);
    const [low, high] = [pixel(0), pixel(1)];
    const length = Math.hypot(high[0] - low[0], high[1] - low[1]);
    const [dx, dy] = [(high[0] - low[0]) / length, (high[1] - low[1]) / length];
    const along = (/** @type {number[]} */ [x, y]) => x * dx + y * dy;
    const from = onLine ? (along([x0, y0]) - along(low)) / length : share;
    pull = (x, y) => {
      // Seen from above, an upright track is too short to follow.
      let to = from + (y0 - y) / 200;
      // Perspective makes its scale uneven, so the place under the pointer is found in steps.
      const wanted = along(pixel(from)) + along([x - x0, y - y0]);
      for (let i = 0; i < 5 && length > 50; i++)
        to = clamp(to + (wanted - along(pixel(clamp(to, 0, 1)))) / length, 0, 1);
      const rise = fromShare(clamp(to, 0, 1)) - (onLine ? fromShare(from) : height);
      const moved = before.filter(([name, , value]) => store.values[name] !== value);
      for (const [, node, value] of moved) store.graph.set(node, value);
      store.graph.set(gesture.pointer.$, rise);
      const outcome = store.outcome(gesture.changes);
      for (const [name, node] of moved) store.graph.set(node, store.values[name]);
      store.edit(outcome);
    };
  };
  /** @type {(x: number, y: number) => number} */
  const distance = (x, y) => Math.hypot(place()[0] - x, place()[1] - y);
  let onLine = false;
  return {
    el,
    cursor: "ns-resize",
    help: "The up and down arrows pull it, finely with Shift.",
    claim(x, y, reach) {
      onLine = !(distance(x, y) <= reach);
      if (!onLine) return distance(x, y);
      const [left, top, width, height] = panel.projection?.clip ?? [];
      const inside = x === clamp(x, left, left + width) && y === clamp(y, top, top + height);
      const off =
        gesture.along && inside ? distanceToLine(points(panel, gesture.along), x, y) : NaN;
      return off <= 0.6 * reach ? ON_LINE + off : Infinity;
    },
    start: (x, y) => grab(x, y, onLine),
    move: (x, y) => pull(x, y),
    key(event) {
      if (!ARROWS[event.key]?.[1]) return false;
      grab(0, 0, false);
      pull(0, nudge(event)[1]);
      return true;
    },
    paint(context, lit) {
      const [[x, y], { zoom, paper, model }] = [place(), panel.look];
      spot = `translate(${x}px, ${y}px)`;
      if (!store.held) follow();
      const color = store.resolve(gesture.color) ?? model;
      context.translate(x, y);
      context.scale(zoom, zoom);
      context.beginPath();
      context.arc(0, 0, 8.5, 0, 2 * Math.PI);
      Object.assign(context, { fillStyle: lit ? color : paper, strokeStyle: color, lineWidth: 2 });
      context.fill();
      context.stroke();
      context.fillStyle = lit ? paper : color;
      if (Number.isFinite(x + y)) context.fill(ARROWHEADS);
    },
  };
}
