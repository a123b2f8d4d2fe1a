// How the user has turned or zoomed a panel.

import { isSound, readCamera, turnBetween, turned, writeCamera } from "./camera.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Viewpoint {
  /** A plotly camera with a zoom, or the ranges `x` and `y`; null if untouched. @type {any} */
  value = null;
  animation = 0;

  /**
   * @param {any} part
   * @param {() => void} changed
   */
  constructor(part, changed) {
    this.part = part;
    this.changed = changed;
  }

  /** @param {any} view from anywhere, such as a link; a bad one throws and changes nothing */
  set(view) {
    const value = view === null ? null : this.#checked(view);
    cancelAnimationFrame(this.animation);
    if (JSON.stringify(value) === JSON.stringify(this.value)) return;
    this.value = value;
    this.changed();
  }

  /** @param {any} view */
  #checked(view) {
    const { is3d, fixed } = this.part;
    /** @param {any} end */
    const isEnd = (end) =>
      typeof end === "number" ? Math.abs(end) < 1e300 : !fixed && /^[\d :.-]{4,40}$/.test(end);
    /** @param {any} range */
    const isRange = (range) =>
      Array.isArray(range) && range.length === 2 && range.every(isEnd) && range[0] !== range[1];
    if (is3d && typeof view?.eye?.x === "number" && isSound(readCamera(view)))
      return writeCamera(readCamera(view));
    if (!is3d && isRange(view?.x) && isRange(view?.y)) return { x: [...view.x], y: [...view.y] };
    throw new RangeError("This is not a view of this plot.");
  }

  /**
   * Swing round to a camera.
   * @param {import("./camera.js").Vector | undefined} eye where it is seen from now, if anywhere
   * @param {any} camera plotly's, or null for the panel's own
   * @param {any} home the panel's own
   * @param {number} seconds
   */
  glide(eye, camera, home, seconds) {
    const target = readCamera(camera ?? home);
    if (!isSound(target)) return;
    const arrive = () => this.set(camera && writeCamera(target));
    if (!eye || !seconds || calm.matches) return arrive();
    const [round, up] = turnBetween(eye, target.eye);
    const [began, zoom] = [performance.now(), this.value?.zoom ?? 1];
    const step = () => {
      const time = (performance.now() - began) / 1000 / seconds;
      if (time >= 1) return arrive();
      const share = time * time * (3 - 2 * time);
      this.set(
        writeCamera(turned(eye, share * round, share * up, zoom + share * (target.zoom - zoom))),
      );
      this.animation = requestAnimationFrame(step);
    };
    step();
  }
}
