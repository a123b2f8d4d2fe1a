// Sets a 3D axis's ticks and title along an edge of the plot's box.

import { clamp } from "./frame.js";

/** @typedef {import("./lettering.js").Label} Label */

/**
 * Tell whether a level label touches another, which may be turned.
 * @type {(a: Label, b: Label) => boolean}
 */
export function overlap(a, b) {
  const [dx, dy, cos, sin] = [a.x - b.x, a.y - b.y, Math.cos(b.angle), Math.sin(b.angle)];
  const [c, s] = [Math.abs(cos), Math.abs(sin)];
  return (
    b.width > 0 &&
    Math.abs(dx * cos + dy * sin) < (a.width * c + a.height * s + b.width) / 2 + 3 &&
    Math.abs(dy * cos - dx * sin) < (a.width * s + a.height * c + b.height) / 2 - 1
  );
}

/**
 * Place an axis's labels outside one edge of the box, leaving out ticks for which there is no room.
 * @param {(share: number) => number[]} edge the pixel at a share of the way along it
 * @param {number[]} middle the pixel at the middle of the box
 * @param {{ share: number, label: Label }[]} ticks
 * @param {Label} title
 * @param {Label[]} placed the ticks so far, to which these are added
 * @param {number[]} room
 */
export function letterEdge(edge, middle, ticks, title, placed, [width, height]) {
  const [from, half, to] = [0, 0.5, 1].map(edge);
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = length > 1 ? [(to[0] - from[0]) / length, (to[1] - from[1]) / length] : [1, 0];
  const side = Math.sign(dx * (half[1] - middle[1]) - dy * (half[0] - middle[0])) || 1;
  const [nx, ny] = [-dy * side, dx * side];
  const gap = 0.3 * title.size;
  /** @param {Label} each */
  const depthOf = (each) => Math.abs(nx) * each.width + Math.abs(ny) * each.height;
  const all = ticks.map(({ share, label }) => {
    const [[x, y], out] = [edge(share), gap + depthOf(label) / 2];
    return { ...label, x: x + nx * out, y: y + ny * out };
  });
  let every = 1;
  while (all.some((each, i) => i >= every && overlap(each, all[i - every]))) every++;
  const fits = (/** @type {Label} */ each) =>
    Math.abs(each.x - width / 2) <= (width - each.width) / 2 &&
    Math.abs(each.y - height / 2) <= (height - each.height) / 2 &&
    !placed.some((other) => overlap(each, other));
  const kept = every < all.length ? all.filter((each, i) => i % every === 0 && fits(each)) : [];
  placed.push(...kept);

  // A title reads from left to right or, if nearly upright, upwards.
  const slope = Math.atan(dy / dx);
  const angle = slope > 1.35 ? slope - Math.PI : slope;
  const out = 2 * gap + Math.max(0, ...kept.map(depthOf)) + title.height / 2;
  const [cos, sin] = [Math.abs(dx), Math.abs(dy)];
  const [w, h] = [title.width * cos + title.height * sin, title.width * sin + title.height * cos];
  title.x = clamp(half[0] + nx * out, w / 2, width - w / 2);
  title.y = clamp(half[1] + ny * out, h / 2, height - h / 2);
  title.angle = angle;
}
