// The things in a panel that can be taken hold of: points, a brush and a 3D view.

import { turned, writeCamera } from "./camera.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {object} Grip all in pixels
 * @property {(x: number, y: number, reach: number) => number} claim on a press there: the lowest
 *   wins, Infinity is none, and from ANYWHERE up it is no particular mark that was pressed
 * @property {(x: number, y: number, event: PointerEvent) => void} start
 * @property {(x: number, y: number) => void} move
 * @property {() => void} [end]
 * @property {(event: KeyboardEvent) => boolean} key false if the key means nothing here
 * @property {(context: CanvasRenderingContext2D, lit: boolean, focused: boolean) => void} [paint]
 * @property {HTMLElement} [el] what takes the focus for it, if not the plot
 * @property {string} cursor
 * @property {string} help
 */

export const ANYWHERE = 1e6;
/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @type {(event: KeyboardEvent) => number[]} */
export const nudge = ({ key, shiftKey }) => ARROWS[key].map((sign) => sign * (shiftKey ? 1 : 6));

/**
 * Return a gesture's points, in data and on the screen.
 * @type {(panel: Panel, at: { $: number }[]) => { data: Float64Array[], x: Float64Array, y: Float64Array }}
 */
export function points({ store, projection }, at) {
  const [x, y = x] = at.map(({ $ }) => store.graph.get($));
  return { data: [x, y], ...(projection?.toPixels(x, y, []) ?? { x: x.map(() => NaN), y }) };
}

/** @type {(panel: Panel, gesture: any) => Grip} */
export function drag(panel, gesture) {
  const { store } = panel;
  let [held, nearest] = [0, 0];
  /** @type {(px: number, py: number) => void} */
  const move = (px, py) => {
    const target = panel.projection?.toData(px, py) ?? [NaN, NaN];
    points(panel, gesture.at).data.forEach((values, axis) =>
      store.graph.set(gesture.pointers[axis].$, values.with(held, target[axis])),
    );
    store.edit(store.outcome(gesture.changes));
  };
  return {
    cursor: "grab",
    help: `Arrow keys move ${store.resolve(gesture.label)}; the space bar takes the next point.`,
    claim(px, py, reach) {
      const { x, y } = points(panel, gesture.at);
      const distances = x.map((_, i) => Math.hypot(x[i] - px, y[i] - py));
      const least = distances.reduce((a, b) => (b < a ? b : a), Infinity);
      nearest = Math.max(0, distances.indexOf(least));
      return least <= 1.5 * reach ? least : x.length === 1 ? ANYWHERE : Infinity;
    },
    start(px, py) {
      held = nearest;
      if (points(panel, gesture.at).x.length === 1) move(px, py);
    },
    move,
    key(event) {
      const { x, y } = points(panel, gesture.at);
      if (event.key === " ") held = (held + (event.shiftKey ? x.length - 1 : 1)) % x.length;
      else if (event.key in ARROWS) move(x[held] + nudge(event)[0], y[held] + nudge(event)[1]);
      return event.key === " " || event.key in ARROWS;
    },
    paint(context, _, focused) {
      if (!focused) return;
      const { x, y } = points(panel, gesture.at);
      Object.assign(context, { strokeStyle: panel.look.ink, lineWidth: 1.5 });
      context.strokeRect(x[held] - 11, y[held] - 11, 22, 22);
    },
  };
}

/** @type {(panel: Panel, gesture: any) => Grip} */
export function brush(panel, gesture) {
  const { store } = panel;
  const band = gesture.at.length === 1;
  /** The box's first corner and, once it has one, its second. @type {number[]} */
  let box = [];
  let place = -1;
  /** @type {(value: number, a: number, b: number) => boolean} */
  const between = (value, a, b) => value >= Math.min(a, b) && value <= Math.max(a, b);
  /** @param {Iterable<number>} mask */
  const select = (mask) => store.edit({ [gesture.control]: [...mask] });
  return {
    cursor: "crosshair",
    help: "Left and right arrows select points in turn, with Shift to add; Escape clears.",
    claim: () => ANYWHERE + 1,
    start(px, py) {
      box = [px, py];
      select([]);
    },
    move(px, py) {
      const { x, y } = points(panel, gesture.at);
      box = [box[0], box[1], px, py];
      select(x.map((_, i) => +(between(x[i], box[0], px) && (band || between(y[i], box[1], py)))));
    },
    end: () => (box = []),
    key({ key, shiftKey }) {
      if (key === "Escape") select([]);
      if (!ARROWS[key]?.[0]) return key === "Escape";
      const { x } = points(panel, gesture.at);
      const order = [...x.keys()].sort((a, b) => x[a] - x[b]);
      place = (Math.max(place + ARROWS[key][0], -1) + x.length) % x.length;
      const before = store.graph.get(gesture.state.$);
      select(x.map((_, i) => +(i === order[place] || (shiftKey && before[i] > 0))));
      return true;
    },
    paint(context) {
      if (box.length < 4 || !panel.projection) return;
      const { clip } = panel.projection;
      const [top, height] = band ? [clip[1], clip[3]] : [box[1], box[3] - box[1]];
      Object.assign(context, { strokeStyle: panel.look.ink, lineWidth: 1 });
      context.strokeRect(box[0], top, box[2] - box[0], height);
    },
  };
}

/** @type {(panel: Panel) => Grip} */
export function turntable(panel) {
  let from = { x: 0, y: 0, eye: [1, 1, 1], zoom: 1, zooming: false };
  /** @type {(x: number, y: number, zooming: boolean) => void} */
  const start = (x, y, zooming) => {
    from = { x, y, eye: panel.frame.eye ?? from.eye, zoom: panel.view?.zoom ?? 1, zooming };
  };
  /** @type {(x: number, y: number) => void} */
  const move = (x, y) => {
    const [dx, dy] = [x - from.x, y - from.y].map((pixels) => pixels / 130 / panel.look.zoom);
    const [round, up, zoom] = from.zooming ? [0, 0, Math.exp(-dy)] : [-dx, dy, 1];
    panel.view = writeCamera(turned(from.eye, round, up, zoom * from.zoom));
  };
  return {
    cursor: "grab",
    help: "Arrow keys turn the view; plus and minus zoom.",
    claim: () => ANYWHERE + 2,
    start: (x, y, { shiftKey }) => start(x, y, shiftKey),
    move,
    key({ key }) {
      const step = ARROWS[key] ?? { "+": [0, -1], "=": [0, -1], "-": [0, 1] }[key];
      if (!step) return false;
      start(0, 0, !(key in ARROWS));
      move(20 * step[0], 14 * step[1]);
      return true;
    },
  };
}
