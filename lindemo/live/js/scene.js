// Where a 3D plot's box and axes go, so that it fills its panel from any camera.

import { cross, dot, named, plus, sized } from "./camera.js";
import { letterEdge, overlap } from "./edges.js";
import { blankPixels, clamp, gridValues, isLabelled, titleOf } from "./frame.js";
import { LEADING, label } from "./lettering.js";
import { scaleOf, ticksOf } from "./ticks.js";

/**
 * @typedef {import("./camera.js").Vector} Vector
 * @typedef {import("./lettering.js").Label} Label
 * @typedef {import("./look.js").Look} Look
 */

const HALF_FIELD = Math.PI / 8; // Half of plotly's field of view.
/** From here, the sphere of radius 1 in which the box is put just fills plotly's view. */
const DISTANCE = 1 / Math.sin(HALF_FIELD);
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1, (i >> 1) & 1, i >> 2]);
const COLORBAR = 80;

/**
 * Return the eye, moved along its line of sight to the one distance, and the screen's directions.
 * @type {(eye: Vector, center: Vector, up: Vector, flat: boolean) => Vector[]}
 */
function standpoint(eye, center, up, flat) {
  const sight = sized(plus(eye, center, -1));
  const along = dot(center, sight);
  const reach = Math.sqrt(Math.max(0, along ** 2 + DISTANCE ** 2 - dot(center, center)));
  const back = flat ? sight : sized(plus(center, sight, reach - along));
  const sides = [up, [0, 1, 0], [0, 0, 1]].map((each) => cross(sized(each), back));
  const right = sized(sides.find((side) => Math.hypot(...side) > 1e-6) ?? []);
  return [back, right, cross(back, right)];
}

/**
 * @param {any} layout resolved
 * @param {number[]} room width and height
 * @param {Look} look
 * @param {{ fixed: boolean, styled: boolean[], camera: import("./camera.js").Camera,
 *   outline: Vector[], colorbar: boolean }} options
 *   `outline` is what should fill the panel, if not the box
 * @returns {import("./frame.js").Frame}
 */
export function sceneFrame(layout, room, look, { fixed, styled, camera, outline, colorbar }) {
  const { scene } = layout;
  const [width, height] = room;
  const axes = [..."xyz"].map((letter) => scene[`${letter}axis`]);
  const bare = axes.every((axis) => axis.visible === false);
  const scales = axes.map((axis) => scaleOf(fixed ? axis : { range: [0, 1] }));
  const [size, line] = [0.88 * look.fontSize, look.fontSize * LEADING];

  const cramped = Math.min(width, height) < 360 * look.zoom;
  const most = cramped ? 5 : 6;
  const ticks = axes.map((axis) => (fixed ? ticksOf(axis, most, 1, () => 0) : []));
  const tickLabels = ticks.map((list, i) => {
    const limits = { room: axes[i].ticktext ? 0.2 * width : Infinity, wraps: false };
    const others = list.map(({ text }) => text);
    return (isLabelled(axes[i]) ? list : []).map(({ value, text }) => ({
      share: scales[i].toShare(value),
      label: label(text, `${"xyz"[i]}tick`, size, look, { ...limits, others }),
    }));
  });
  const others = axes.map(titleOf);
  const titles = others.map((text, i) => {
    const long = i === 2 ? 0.7 * height : 0.45 * Math.min(width, 1.3 * height);
    return label(text, `${"xyz"[i]}title`, cramped ? size : look.fontSize, look, {
      room: long,
      others,
    });
  });

  // The margins do not depend on the camera, or the plot would jolt as it turned.
  const widest = tickLabels.map((list) => Math.max(0, ...list.map(({ label }) => label.width)));
  const below = Math.max(titles[0].height, titles[1].height);
  const beside = 0.75 * Math.max(widest[0], widest[1]) + 0.9 * below;
  const spare = bare ? line : styled.includes(true) ? 2 * line : 0.6 * line;
  const left = spare + Math.max(widest[2] + titles[2].height, beside);
  const across = Math.max(20, width - left - beside - spare - (colorbar ? COLORBAR : 0));
  const down = Math.max(20, height - 2 * spare - (bare ? 0 : 0.8 * line + 0.8 * below));

  // The box grows or shrinks upright to suit the panel. So does the camera, to keep its planes.
  const given = [..."xyz"].map((letter) => scene.aspectratio[letter]);
  const suited = (Math.hypot(given[0], given[1]) * (down / across - 0.3)) / given[2];
  const stretch = bare || new Set(given).size === 1 ? 1 : clamp(suited, 0.8, 1.7);
  const radius = Math.hypot(given[0], given[1], given[2] * stretch) / 2;
  /** @param {Vector} vector */
  const inSphere = (vector) => vector.map((v, i) => (v * (i === 2 ? stretch : 1)) / radius);
  const sides = inSphere(given);
  const flat = scene.camera?.projection?.type === "orthographic";
  const [back, right, up] = standpoint(
    inSphere(camera.eye),
    inSphere(camera.center),
    camera.up,
    flat,
  );

  /** Each of these takes shares of the box's sides, less a half, to one direction of the screen. */
  const [toBack, toRight, toUp] = [back, right, up].map((row) => row.map((v, i) => v * sides[i]));
  /** @param {Vector} shares */
  const seen = (shares) => {
    const point = shares.map((share) => share - 0.5);
    const nearness = flat ? 1 : DISTANCE / (DISTANCE - dot(toBack, point));
    return [dot(toRight, point) * nearness, -dot(toUp, point) * nearness];
  };
  const hull = (outline.length ? outline : CORNERS).map(seen);
  const [xs, ys] = [0, 1].map((i) => hull.map((point) => point[i]));
  const [xLow, xHigh, yLow, yHigh] = [xs, ys].flatMap((v) => [Math.min(...v), Math.max(...v)]);
  // Marks that stand in for the box need room to move, and may be seen end on.
  const fill = outline.length ? 0.9 : 1;
  const [wide, tall] = [xHigh - xLow, yHigh - yLow].map((span) => Math.max(span, 0.4));
  const wanted = camera.zoom * fill * Math.min(across / wide, down / tall);
  // plotly's drawing is placed on whole pixels, with the middle of the box at its middle.
  const field = flat ? 1 : DISTANCE * Math.tan(HALF_FIELD);
  const halfHeight = Math.max(10, Math.round(wanted * field));
  const unit = halfHeight / field;
  const x0 = Math.round(left + across / 2 - (unit * (xLow + xHigh)) / 2);
  const y0 = Math.round(spare + down / 2 - (unit * (yLow + yHigh)) / 2);
  const halfWidth = Math.max(x0, width - x0);
  /** @param {Vector} shares */
  const pixel = (shares) => plus([x0, y0], seen(shares), unit);

  const grid = [];
  const walls = back.map((toward) => +(toward < 0));
  for (const [i, axis] of axes.entries()) {
    for (const value of fixed ? gridValues(axis, ticks[i]) : []) {
      for (const wall of [(i + 1) % 3, (i + 2) % 3]) {
        const at = [0, 0, 0].with(i, scales[i].toShare(value)).with(wall, walls[wall]);
        grid.push([...pixel(at), ...pixel(at.with(3 - i - wall, 1))]);
      }
    }
  }

  // The level axes are lettered along the outline of the floor, and the upright one on the left.
  const above = flat ? back[2] >= 0 : DISTANCE * back[2] > -sides[2] / 2;
  const [xSide, ySide] = walls.map((wall) => (above ? 1 - wall : wall));
  const leftmost = CORNERS.slice(0, 4).reduce((a, b) =>
    seen(b.with(2, 0.5))[0] < seen(a.with(2, 0.5))[0] ? b : a,
  );
  const starts = [[0, ySide, 0], [xSide, 0, 0], leftmost]; // prettier-ignore
  /** @type {Label[]} */
  const placed = [];
  for (const i of [2, 0, 1]) {
    const edge = (/** @type {number} */ share) => pixel(starts[i].with(i, share));
    letterEdge(edge, [x0, y0], tickLabels[i], titles[i], placed, room);
  }
  const clear = placed.filter((tick) => !titles.some((title) => overlap(tick, title)));
  const labels = [...titles, ...clear].filter(({ lines }) => fixed && lines.length);
  for (const each of labels) each.temporary = styled["xyz".indexOf(each.role[0])];

  const unlettered = axes.map((axis, i) => {
    const tickvals = ticks[i].map(({ value }) => value);
    const own = { title: { text: "" }, showticklabels: false, tickmode: "array", tickvals };
    return [`${"xyz"[i]}axis`, styled[i] ? axis : { ...axis, ...own, ticktext: undefined }];
  });
  const barAt = { x: 0.5 + (width - COLORBAR - x0) / (2 * halfWidth), len: 0.6, thickness: 14 };
  return {
    grid,
    labels,
    box: [x0 - halfWidth, y0 - halfHeight, 2 * halfWidth, 2 * halfHeight],
    eye: back.map((v, i) => (v * DISTANCE * radius) / (i === 2 ? stretch : 1)),
    layout: {
      ...layout,
      margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false },
      meta: { colorbar: barAt },
      scene: {
        ...scene,
        ...Object.fromEntries(unlettered),
        dragmode: false,
        aspectratio: named(sides),
        camera: {
          ...{ eye: named(sized(back, DISTANCE)), center: named([0, 0, 0]), up: named(up) },
          projection: { type: flat ? "orthographic" : "perspective" },
        },
      },
    },
    projection: !fixed
      ? null
      : {
          clip: [0, 0, width, height],
          scales,
          toData: () => [],
          toPixels(x, y, z) {
            const out = { ...blankPixels(x.length), depth: new Float64Array(x.length) };
            scales[0].place(x, out.x, -0.5, 1);
            scales[1].place(y, out.y, -0.5, 1);
            scales[2].place(z, out.depth, -0.5, 1);
            for (let i = 0; i < x.length; i++) {
              const a = out.x[i];
              const b = out.y[i];
              const c = out.depth[i];
              const away = DISTANCE - toBack[0] * a - toBack[1] * b - toBack[2] * c;
              // What is behind the camera is not drawn.
              const nearness = flat ? 1 : away > 0.05 ? DISTANCE / away : NaN;
              out.x[i] = x0 + unit * nearness * (toRight[0] * a + toRight[1] * b + toRight[2] * c);
              out.y[i] = y0 - unit * nearness * (toUp[0] * a + toUp[1] * b + toUp[2] * c);
              // Unlike the distance itself, this changes evenly across a flat face's picture.
              out.depth[i] = flat ? away : -DISTANCE * nearness;
            }
            return out;
          },
        },
  };
}
