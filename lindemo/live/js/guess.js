// A prediction that is placed on a plot, by pointer or by keyboard, and then drawn beside the truth.

import { element } from "./dom.js";
import { formatNumber } from "./text.js";

/** @typedef {number[]} Place x and y, in data; NaN along an axis on which the guess is a line */

/** @type {Record<string, number[]>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A guess is very close within this share of the plot's width and height. */
const CLOSE = 0.04;

export class Guess {
  /** Where the pointer is, in pixels. @type {number[] | null} */
  #aim = null;
  /** @type {{ guess: Place | null, truth: Place } | null} */
  #result = null;

  /**
   * @param {import("./panel.js").Panel} panel
   * @param {any} ask
   * @param {(place: Place) => void} placed
   */
  constructor(panel, ask, placed) {
    this.panel = panel;
    this.ask = ask;
    this.voice = element("span", { class: "ld-unseen", "aria-live": "polite" });
    const label = "Your guess. Arrow keys move it, and Enter places it.";
    const attributes = { class: "ld-target", tabindex: 0, role: "application" };
    const el = (this.el = element("div", { ...attributes, "aria-label": label }, this.voice));
    const commit = () => this.#aim && panel.projection && placed(this.#place(this.#aim));
    // The plot under it must not take the press for a drag.
    for (const type of ["pointerdown", "mousedown", "touchstart"])
      el.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    el.addEventListener("pointermove", (event) => this.#aimAt([event.offsetX, event.offsetY]));
    el.addEventListener("pointerleave", () => this.#aimAt(null));
    el.addEventListener("focus", () => this.#aimAt(this.#aim ?? this.#middle()));
    el.addEventListener("click", (event) => {
      if (event.detail) this.#aim = [event.offsetX, event.offsetY];
      commit();
    });
    el.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") commit();
      else if (event.key in MOVES) this.#nudge(MOVES[event.key], event.shiftKey ? 1 : 8);
      else return;
      event.preventDefault();
    });
    panel.stage.append(el);
    panel.overlays.add(this.#draw);
    panel.draw();
  }

  remove() {
    this.el.remove();
    this.panel.overlays.delete(this.#draw);
    this.panel.draw();
  }

  /**
   * Fix the truth as it is now, draw it beside the guess, and return what to say of the two.
   * @param {Place | null} guess
   */
  settle(guess) {
    const truth = this.#truth();
    this.#result = { guess, truth };
    if (this.el.matches(":focus-visible"))
      /** @type {HTMLElement | null | undefined} */ (
        this.el.closest(".ld-demo")?.querySelector('[data-action="next"]')
      )?.focus();
    this.el.remove();
    requestAnimationFrame(() => this.panel.draw());
    if (!guess) return { close: false, words: `It is ${this.#written(truth)}.` };
    const [a, b] = [guess, truth].map((place) => this.#pixels(place));
    const size = this.panel.projection?.clip.slice(2) ?? [];
    const close = this.#asked().every((axis) => Math.abs(a[axis] - b[axis]) < CLOSE * size[axis]);
    return { close, words: `You guessed ${this.#written(guess)}; it is ${this.#written(truth)}.` };
  }

  /** @returns {Place} */
  #truth() {
    return this.ask.truth.map((/** @type {any} */ at) => (at ? this.panel.store.number(at) : NaN));
  }

  /** The axes along which the student chooses. */
  #asked() {
    const { truth, only } = this.ask;
    return [0, 1].filter((axis) => truth[axis] && (!only || only === "xy"[axis]));
  }

  /**
   * @param {number[]} pixel
   * @returns {Place}
   */
  #place([x, y]) {
    const [pointed, asked] = [this.panel.projection?.toData(x, y) ?? [], this.#asked()];
    return this.#truth().map((pinned, axis) => (asked.includes(axis) ? pointed[axis] : pinned));
  }

  /**
   * Return where a place is drawn: at the plot's edge if beyond it, and mid-way along a line.
   * @param {Place} place
   */
  #pixels([x, y]) {
    const { projection } = this.panel;
    if (!projection) return [NaN, NaN];
    const [at, { clip }] = [projection.toPixels([x], [y], []), projection];
    return [at.x[0], at.y[0]].map((pixel, axis) =>
      Number.isNaN(pixel)
        ? this.#middle()[axis]
        : Math.max(clip[axis], Math.min(clip[axis] + clip[axis + 2], pixel)),
    );
  }

  #middle() {
    const [left, top, width, height] = this.panel.projection?.clip ?? [0, 0, 0, 0];
    return [left + width / 2, top + height / 2];
  }

  /** @param {number[] | null} pixel */
  #aimAt(pixel) {
    this.#aim = pixel;
    this.panel.draw();
  }

  /**
   * @param {number[]} direction
   * @param {number} distance
   */
  #nudge(direction, distance) {
    const from = this.#pixels(this.#place(this.#aim ?? this.#middle()));
    const to = from.map((pixel, axis) => pixel + distance * direction[axis]);
    this.#aimAt(to);
    this.voice.textContent = this.#written(this.#place(to));
  }

  /**
   * Write what was asked of a place, with about the digits that a pixel can tell apart.
   * @param {Place} place
   */
  #written(place) {
    const { projection } = this.panel;
    const [x, y] = this.#pixels(place);
    const ends = [-1, 1].map((side) => projection?.toData(x + side, y + side) ?? []);
    const numbers = this.#asked().map((axis) => {
      if (Number.isInteger(place[axis])) return formatNumber(place[axis], "r");
      const power = (/** @type {number} */ size) => Math.floor(Math.log10(Math.abs(size)));
      const digits = 1 + power(place[axis]) - power(ends[1][axis] - ends[0][axis]);
      return formatNumber(place[axis], `.${Math.min(Math.max(digits || 0, 3), 15)}g`);
    });
    return numbers.length > 1 ? `(${numbers.join(", ")})` : numbers[0];
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw = (context) => {
    const style = getComputedStyle(this.panel.el);
    const [yours, right] = ["guide", "right"].map((name) => style.getPropertyValue(`--ld-${name}`));
    const result = this.#result;
    context.save();
    if (!result) {
      const [asked] = this.#asked();
      // A pinned guess slides along a rail.
      const rail = this.#truth().map((at, axis) => (axis === asked ? NaN : at));
      if (this.ask.only && rail.some(Number.isFinite)) this.#rule(context, rail, yours, [2, 5]);
      if (this.#aim) this.#mark(context, this.#place(this.#aim), yours, "your guess?", -1);
    } else {
      const { guess, truth } = result;
      const [from, to] = [guess ?? truth, truth].map((place) => this.#pixels(place));
      this.#stroke(context, from, to, yours, [2, 5]);
      // Each label goes on the side away from the other mark.
      const side = from[1] <= to[1] ? -1 : 1;
      if (guess) this.#mark(context, guess, yours, "your guess", side);
      this.#mark(context, truth, right, "answer", -side);
    }
    context.restore();
  };

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} from
   * @param {number[]} to
   * @param {string} color
   * @param {number[]} dash
   */
  #stroke(context, [x0, y0], [x1, y1], color, dash) {
    Object.assign(context, { strokeStyle: color, lineWidth: 2 * this.panel.look.zoom });
    context.setLineDash(dash);
    context.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
    context.setLineDash([]);
  }

  /**
   * Draw a line across the plot, along the axis on which the place has no coordinate.
   * @param {CanvasRenderingContext2D} context
   * @param {Place} place
   * @param {string} color
   * @param {number[]} dash
   */
  #rule(context, place, color, dash) {
    const [at, clip] = [this.#pixels(place), this.panel.projection?.clip ?? []];
    const [from, to] = [0, 1].map((end) =>
      at.map((pixel, i) => (Number.isNaN(place[i]) ? clip[i] + end * clip[i + 2] : pixel)),
    );
    this.#stroke(context, from, to, color, dash);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Place} place
   * @param {string} color
   * @param {string} label
   * @param {number} side -1 to put the label above, 1 below
   */
  #mark(context, place, color, label, side) {
    const { paper, zoom, font, fontSize } = this.panel.look;
    const [left, top, width, height] = this.panel.projection?.clip ?? [];
    const [x, y] = this.#pixels(place);
    if (place.some(Number.isNaN)) this.#rule(context, place, color, []);
    else {
      context.beginPath();
      context.arc(x, y, 7 * zoom, 0, 2 * Math.PI);
      Object.assign(context, { fillStyle: color, strokeStyle: paper, lineWidth: 2 * zoom });
      context.fill();
      context.stroke();
    }
    context.font = `600 ${fontSize}px ${font}`;
    const [across, down] = [context.measureText(label).width + fontSize, 1.55 * fontSize];
    const centre = [
      Math.max(left + across / 2, Math.min(left + width - across / 2, x)),
      Math.max(top + down / 2, Math.min(top + height - down / 2, y + side * 1.15 * down)),
    ];
    context.beginPath();
    context.roundRect(centre[0] - across / 2, centre[1] - down / 2, across, down, down / 2);
    context.fillStyle = color;
    context.fill();
    Object.assign(context, { fillStyle: paper, textAlign: "center", textBaseline: "middle" });
    context.fillText(label, centre[0], centre[1]);
  }
}
