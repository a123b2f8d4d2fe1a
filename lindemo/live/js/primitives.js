// The array operations of a recorded graph, on flat Float64Arrays, with numpy's meaning.

import { map, runs, stridesOf } from "./elementwise.js";

/**
 * @typedef {object} Node
 * @property {string} op
 * @property {number[]} shape
 * @property {number[]} args
 * @property {string} name which function a "map" or "along" applies
 * @property {number[]} blocks sizes before, on and after the axis that is worked along; or the
 *   rows and columns of the left matrix, and the columns of the right
 * @property {number[]} strides
 * @property {number} offset
 * @property {number} rows
 * @property {string} side
 * @property {string} data
 * @property {Node[]} body one step of an "iterate"
 * @property {number} result which node of the body is the next state
 */

/**
 * Does once what need not be done in each frame, and returns the rest.
 * @typedef {(out: Float64Array, args: Float64Array[], node: Node, shapes: number[][]) => () => void} Primitive
 */

/** As in evaluation.py. */
const SINGULAR = 1e13;

/** numpy's order, in which NaN comes last. @type {(a: number, b: number) => boolean} */
const precedes = (a, b) => a < b || (b !== b && a === a);

/** The first NaN, or else the first of the largest. @type {(line: Float64Array, sign: number) => number} */
function extreme(line, sign) {
  let best = 0;
  for (let i = 1; i < line.length; i++) if (precedes(sign * line[best], sign * line[i])) best = i;
  return best;
}

/** @type {Record<string, (line: Float64Array) => number | ArrayLike<number>>} */
const ALONG = {
  sum: (line) => {
    let total = 0;
    for (let i = 0; i < line.length; i++) total += line[i];
    return total;
  },
  prod: (line) => line.reduce((a, b) => a * b, 1),
  max: (line) => line[extreme(line, 1)],
  min: (line) => line[extreme(line, -1)],
  argmax: (line) => extreme(line, 1),
  argmin: (line) => extreme(line, -1),
  sort: (line) => line.sort(),
  argsort: (line) =>
    Array.from(line.keys()).sort(
      (i, j) => +precedes(line[j], line[i]) - +precedes(line[i], line[j]),
    ),
  cumsum: (line) => {
    for (let i = 1; i < line.length; i++) line[i] += line[i - 1];
    return line;
  },
};

/** @type {(a: Float64Array, b: Float64Array) => number} */
function dot(a, b) {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Least squares by modified Gram–Schmidt, which is stable if the right side goes along. @type {Primitive} */
function solve(out, [left, right], { blocks: [rows, unknowns, sides] }) {
  const columns = Array.from({ length: unknowns + sides }, () => new Float64Array(rows));
  // The columns of R, then of Qᵀb.
  const r = columns.map(() => new Float64Array(unknowns));
  const unit = new Float64Array(unknowns);
  /** Multiply by R⁻¹, in place. @param {Float64Array} x */
  const substitute = (x) => {
    for (let j = unknowns - 1; j >= 0; j--) {
      x[j] /= r[j][j];
      for (let i = 0; i < j; i++) x[i] -= r[j][i] * x[j];
    }
  };
  return () => {
    for (let s = 0; s * unknowns * sides < out.length; s++) {
      for (let j = 0; j < columns.length; j++) {
        const [column, source] = [columns[j], j < unknowns ? left : right];
        const width = j < unknowns ? unknowns : sides;
        const at = ((s * rows * width) % source.length) + (j < unknowns ? j : j - unknowns);
        for (let i = 0; i < rows; i++) column[i] = source[at + i * width];
        for (let k = 0; k < Math.min(j, unknowns); k++) {
          const q = columns[k];
          const share = (r[j][k] = dot(q, column));
          for (let i = 0; i < rows; i++) column[i] -= share * q[i];
        }
        if (j >= unknowns) continue;
        const length = (r[j][j] = Math.sqrt(dot(column, column)));
        for (let i = 0; i < rows; i++) column[i] /= length;
      }
      let inverse = 0;
      for (let j = 0; j < unknowns; j++) {
        unit.fill(0)[j] = 1;
        substitute(unit);
        inverse += dot(unit, unit);
      }
      for (let k = 0; k < sides; k++) {
        const x = r[unknowns + k];
        substitute(x);
        for (let j = 0; j < unknowns; j++) {
          const sound = inverse < SINGULAR ** 2 && Number.isFinite(x[j]);
          out[(s * unknowns + j) * sides + k] = sound ? x[j] : NaN;
        }
      }
    }
  };
}

/** @type {Record<string, Primitive>} */
export const PRIMITIVES = {
  map,
  solve,

  view(out, [source], { shape, strides, offset }) {
    const { length, steps, starts } = runs(shape, [stridesOf(shape), strides]);
    const [step, stride] = steps;
    return () => {
      for (let run = 0; run < starts[0].length; run++) {
        const to = starts[0][run];
        const from = starts[1][run] + offset;
        for (let i = 0; i < length; i++) out[to + i * step] = source[from + i * stride];
      }
    };
  },

  along(out, [source], { name, blocks: [before, length, after] }) {
    const [line, apply] = [new Float64Array(length), ALONG[name]];
    return () => {
      for (let i = 0; i < before; i++) {
        for (let k = 0; k < after; k++) {
          const start = i * length * after + k;
          for (let j = 0; j < length; j++) line[j] = source[start + j * after];
          const result = apply(line);
          if (typeof result === "number") out[i * after + k] = result;
          else for (let j = 0; j < length; j++) out[start + j * after] = result[j];
        }
      }
    };
  },

  take(out, [source, indices], { blocks: [before, length, after] }) {
    return () => {
      for (let i = 0, next = 0; i < before; i++) {
        for (let n = 0; n < indices.length; n++) {
          const j = Math.floor(indices[n]) + (indices[n] < 0 ? length : 0);
          const start = (i * length + j) * after;
          for (let k = 0; k < after; k++)
            out[next++] = j >= 0 && j < length ? source[start + k] : NaN;
        }
      }
    };
  },

  search(out, [line, values], { side }) {
    return () => {
      for (let i = 0; i < out.length; i++) {
        let low = 0;
        for (let high = line.length; low < high;) {
          const middle = (low + high) >> 1;
          const passed =
            side === "left"
              ? precedes(line[middle], values[i])
              : !precedes(values[i], line[middle]);
          if (passed) low = middle + 1;
          else high = middle;
        }
        out[i] = low;
      }
    };
  },

  concatenate(out, pieces, { rows }) {
    const total = out.length / rows;
    return () => {
      let start = 0;
      for (const piece of pieces) {
        const width = piece.length / rows;
        for (let i = 0; i < rows; i++) {
          for (let j = 0; j < width; j++) out[i * total + start + j] = piece[i * width + j];
        }
        start += width;
      }
    };
  },

  matmul(out, [left, right], { blocks: [rows, inner, columns] }) {
    return () => {
      for (let s = 0, next = 0; next < out.length; s++) {
        // A lone matrix goes with each of the other's stack.
        const a = left.length > rows * inner ? s * rows * inner : 0;
        const b = right.length > inner * columns ? s * inner * columns : 0;
        for (let i = 0; i < rows; i++) {
          for (let k = 0; k < columns; k++) {
            let total = 0;
            for (let j = 0; j < inner; j++)
              total += left[a + i * inner + j] * right[b + j * columns + k];
            out[next++] = total;
          }
        }
      }
    };
  },
};
