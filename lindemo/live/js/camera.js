// Cameras in plotly's form, and the arithmetic of turning them.

import { clamp } from "./frame.js";

/**
 * @typedef {number[]} Vector
 * @typedef {{ eye: Vector, center: Vector, up: Vector, zoom: number }} Camera
 */

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const plus = (a, b, times = 1) => a.map((value, i) => value + times * b[i]);
/** @type {(a: Vector, length?: number) => Vector} */
export const sized = (a, length = 1) => a.map((value) => (value * length) / Math.hypot(...a));
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
/** @param {Vector} vector */
export const named = ([x, y, z]) => ({ x, y, z });

const UP = [0, 0, 1];
const STEEPEST = 1.55;
const [LEAST_ZOOM, MOST_ZOOM] = [0.5, 3];

/**
 * @param {any} given a plotly camera, of which any part may be missing
 * @returns {Camera}
 */
export function readCamera(given) {
  /** @type {(key: string, usual: Vector) => Vector} */
  const read = (key, usual) => [..."xyz"].map((letter, i) => given?.[key]?.[letter] ?? usual[i]);
  const [eye, center] = [read("eye", [1.4, -1.4, 0.7]), read("center", [0, 0, 0])];
  return { eye, center, up: read("up", UP), zoom: given?.zoom ?? 1 };
}

/** @param {Camera} camera */
export const writeCamera = ({ eye, center, up, zoom }) => ({
  eye: named(eye),
  center: named(center),
  up: named(up),
  zoom,
});

/** @param {Camera} camera */
export const isSound = ({ eye, center, up, zoom }) =>
  [...eye, ...center, ...up, zoom].every((v) => typeof v === "number" && Math.abs(v) < 1e12) &&
  Math.hypot(...plus(eye, center, -1)) > 1e-9 &&
  Math.hypot(...up) > 1e-9 &&
  zoom === clamp(zoom, LEAST_ZOOM, MOST_ZOOM);

/** @param {Vector} eye */
const angles = ([x, y, z]) => [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))];

/**
 * Return the camera that looks at the middle from `eye`, once it has gone round and up.
 * @type {(eye: Vector, round: number, up: number, zoom: number) => Camera}
 */
export function turned(eye, round, up, zoom) {
  const [bearing, height] = angles(eye);
  const [a, b] = [bearing + round, clamp(height + up, -STEEPEST, STEEPEST)];
  const direction = [Math.cos(a) * Math.cos(b), Math.sin(a) * Math.cos(b), Math.sin(b)];
  const moved = sized(direction, Math.hypot(...eye));
  return { eye: moved, center: [0, 0, 0], up: UP, zoom: clamp(zoom, LEAST_ZOOM, MOST_ZOOM) };
}

/**
 * Return how far round, the short way, and how far up it is from one eye to another.
 * @type {(from: Vector, to: Vector) => number[]}
 */
export function turnBetween(from, to) {
  const [round, up] = plus(angles(to), angles(from), -1);
  return [Math.atan2(Math.sin(round), Math.cos(round)), up];
}
