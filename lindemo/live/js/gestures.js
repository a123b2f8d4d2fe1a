// Dragging and selecting inside a panel, by pointer or by keyboard.

/** @typedef {import("./panel.js").Panel} Panel */
/**
 * @typedef {object} Gesture all in pixels
 * @property {(x: number, y: number) => boolean} start false if there is nothing to take hold of
 * @property {(x: number, y: number) => void} move
 * @property {() => void} end
 * @property {(event: KeyboardEvent) => boolean} key false if the key means nothing here
 * @property {string} help
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const REACH = 28;

/**
 * Return the gesture's points, in data and on the screen.
 * @param {Panel} panel
 */
function points({ store, part, projection }) {
  /** @type {Float64Array[]} */
  const [x, y = x] = part.gesture.at.map((/** @type {any} */ at) => store.graph.get(at.$));
  return { data: [x, y], ...(projection?.toPixels(x, y, []) ?? { x: x.map(() => NaN), y }) };
}

/**
 * @param {Panel} panel
 * @returns {Gesture}
 */
function drag(panel) {
  const { store, part, stage } = panel;
  let held = 0;
  panel.decorate = (context) => {
    if (!stage.matches(":focus-visible")) return;
    const { x, y } = points(panel);
    context.strokeStyle = panel.look.ink;
    context.lineWidth = 1.5;
    context.strokeRect(x[held] - 11, y[held] - 11, 22, 22);
  };
  return {
    help: "Arrow keys move the point; the space bar takes the next point.",
    start(px, py) {
      const { x, y } = points(panel);
      const distances = x.map((_, i) => Math.hypot(x[i] - px, y[i] - py) || 0);
      held = distances.indexOf(Math.min(...distances));
      if (x.length === 1) this.move(px, py);
      return x.length === 1 || distances[held] < REACH * panel.look.zoom;
    },
    move(px, py) {
      const target = panel.projection?.toData(px, py) ?? [NaN, NaN];
      points(panel).data.forEach((values, axis) => {
        const moved = values.slice();
        moved[held] = target[axis];
        store.graph.set(part.gesture.pointers[axis].$, moved);
      });
      store.edit(store.outcome(part.gesture.changes));
    },
    end() {},
    key({ key, shiftKey }) {
      const { x, y } = points(panel);
      const step = shiftKey ? 1 : 6;
      if (key === " ") held = (held + (shiftKey ? x.length - 1 : 1)) % x.length;
      else if (key in ARROWS)
        this.move(x[held] + step * ARROWS[key][0], y[held] + step * ARROWS[key][1]);
      return key === " " || key in ARROWS;
    },
  };
}

/**
 * @param {Panel} panel
 * @returns {Gesture}
 */
function brush(panel) {
  const { store, part } = panel;
  const band = part.gesture.at.length === 1;
  let corner = [0, 0];
  let place = -1;
  /** @type {(value: number, a: number, b: number) => boolean} */
  const between = (value, a, b) => value >= Math.min(a, b) && value <= Math.max(a, b);
  /** @param {Iterable<number>} mask */
  const select = (mask) => store.edit({ [part.gesture.control]: [...mask] });
  return {
    help: "Left and right arrows select points in turn, with Shift to add; Escape clears.",
    start(px, py) {
      corner = [px, py];
      select([]);
      return true;
    },
    move(px, py) {
      const { x, y } = points(panel);
      select(
        x.map((_, i) => +(between(x[i], corner[0], px) && (band || between(y[i], corner[1], py)))),
      );
      panel.decorate = (context) => {
        const [top, height] = band ? [0, context.canvas.height] : [corner[1], py - corner[1]];
        context.strokeStyle = panel.look.ink;
        context.lineWidth = 1;
        context.strokeRect(corner[0], top, px - corner[0], height);
      };
    },
    end: () => (panel.decorate = null),
    key({ key, shiftKey }) {
      if (key === "Escape") select([]);
      if (!ARROWS[key]?.[0]) return key === "Escape";
      const { x } = points(panel);
      const order = [...x.keys()].sort((a, b) => x[a] - x[b]);
      place = (Math.max(place + ARROWS[key][0], -1) + x.length) % x.length;
      const before = store.graph.get(part.gesture.state.$);
      select(x.map((_, i) => +(i === order[place] || (shiftKey && before[i] > 0))));
      return true;
    },
  };
}

/**
 * @param {Panel} panel
 * @param {string} help
 * @param {(event: KeyboardEvent) => boolean} handle
 */
function listenToKeys(panel, help, handle) {
  const { stage } = panel;
  stage.tabIndex = 0;
  stage.setAttribute("role", "application");
  stage.setAttribute("aria-description", help);
  stage.addEventListener("keydown", (event) => {
    if (event.target === stage && handle(event)) event.preventDefault();
  });
}

/** @param {Panel} panel */
export function addGesture(panel) {
  const { store, part, stage, canvas } = panel;
  const gesture = (part.gesture.kind === "drag" ? drag : brush)(panel);
  const finish = () => {
    gesture.end();
    store.settle();
    panel.draw();
  };
  stage.classList.add(`ld-${part.gesture.kind}`);
  canvas.addEventListener("pointerdown", (event) => {
    if (!event.button && gesture.start(event.offsetX, event.offsetY))
      canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) gesture.move(event.offsetX, event.offsetY);
  });
  canvas.addEventListener("lostpointercapture", finish);
  for (const type of ["focus", "blur"]) stage.addEventListener(type, () => panel.draw());
  listenToKeys(panel, gesture.help, (event) => {
    const used = gesture.key(event);
    if (used) finish();
    return used;
  });
}

/** @param {Panel} panel a 3D one */
export function addTurningKeys(panel) {
  listenToKeys(panel, "Arrow keys turn the view.", ({ key }) => {
    if (!(key in ARROWS)) return false;
    const { eye = { x: 1.25, y: 1.25, z: 1.25 }, ...camera } =
      panel.plot.asSeen().layout.scene.camera ?? {};
    const radius = Math.hypot(eye.x, eye.y, eye.z);
    const around = Math.atan2(eye.y, eye.x) - 0.15 * ARROWS[key][0];
    const up = Math.max(-1.5, Math.min(1.5, Math.asin(eye.z / radius) + 0.1 * ARROWS[key][1]));
    const level = radius * Math.cos(up);
    const moved = {
      x: level * Math.cos(around),
      y: level * Math.sin(around),
      z: radius * Math.sin(up),
    };
    panel.plot.turn({ ...camera, eye: moved });
    return true;
  });
}
