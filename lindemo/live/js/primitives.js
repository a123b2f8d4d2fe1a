// The array operations of a recorded graph, on flat Float64Arrays, with numpy's meaning.

/**
 * @typedef {object} Node
 * @property {string} op
 * @property {number[]} shape
 * @property {number[]} args
 * @property {string} name which function a "map" or "along" applies
 * @property {number[]} blocks sizes before, on and after the axis that is worked along
 * @property {number[]} strides
 * @property {number} offset
 * @property {number} rows
 * @property {string} data
 */

/** @type {Record<string, (a: number, b: number, c: number) => number>} */
const ELEMENTWISE = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  power: (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  remainder: (a, b) => {
    const rest = a % b;
    if (rest === 0) return b < 0 ? -0 : 0;
    return rest < 0 === b < 0 ? rest : rest + b;
  },
  maximum: (a, b) => Math.max(a, b),
  minimum: (a, b) => Math.min(a, b),
  hypot: (a, b) => Math.hypot(a, b),
  negative: (a) => -a,
  sign: (a) => Math.sign(a) + 0,
  rint: (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
  absolute: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
  sqrt: Math.sqrt,
  cbrt: Math.cbrt,
  exp: Math.exp,
  expm1: Math.expm1,
  log: Math.log,
  log1p: Math.log1p,
  log2: Math.log2,
  log10: Math.log10,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  arcsin: Math.asin,
  arccos: Math.acos,
  arctan: Math.atan,
  arctan2: Math.atan2,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  less: (a, b) => +(a < b),
  less_equal: (a, b) => +(a <= b),
  greater: (a, b) => +(a > b),
  greater_equal: (a, b) => +(a >= b),
  equal: (a, b) => +(a === b),
  not_equal: (a, b) => +(a !== b),
  logical_and: (a, b) => +(a !== 0 && b !== 0),
  logical_or: (a, b) => +(a !== 0 || b !== 0),
  logical_not: (a) => +(a === 0),
  isnan: (a) => +Number.isNaN(a),
  isfinite: (a) => +Number.isFinite(a),
  where: (a, b, c) => (a !== 0 ? b : c),
};

/** @type {(line: Float64Array, value: number) => number} */
const find = (line, value) =>
  Number.isNaN(value) ? line.findIndex(Number.isNaN) : line.indexOf(value);

/** @type {Record<string, (line: Float64Array) => any>} */
const ALONG = {
  sum: (line) => {
    let total = 0;
    for (let i = 0; i < line.length; i++) total += line[i];
    return total;
  },
  prod: (line) => line.reduce((a, b) => a * b, 1),
  max: (line) => line.reduce((a, b) => Math.max(a, b)),
  min: (line) => line.reduce((a, b) => Math.min(a, b)),
  argmax: (line) => find(line, ALONG.max(line)),
  argmin: (line) => find(line, ALONG.min(line)),
  sort: (line) => line.sort(),
  cumsum: (line) => {
    for (let i = 1; i < line.length; i++) line[i] += line[i - 1];
    return line;
  },
};

/** @type {Record<string, (out: Float64Array, args: Float64Array[], node: Node) => void>} */
export const PRIMITIVES = {
  map(out, [a, b = a, c = a], { name }) {
    const apply = ELEMENTWISE[name];
    // An operand is either full size or a single number, which a stride of 0 repeats.
    const [sa, sb, sc] = [a, b, c].map((operand) => (operand.length > 1 ? 1 : 0));
    for (let i = 0; i < out.length; i++) out[i] = apply(a[i * sa], b[i * sb], c[i * sc]);
  },

  view(out, [source], { shape, strides, offset }) {
    let next = 0;
    /** @type {(axis: number, at: number) => void} */
    const copy = (axis, at) => {
      const [length, stride] = [shape[axis], strides[axis]];
      if (axis < shape.length - 1) for (let i = 0; i < length; i++) copy(axis + 1, at + i * stride);
      else for (let i = 0; i < length; i++) out[next++] = source[at + i * stride];
    };
    if (shape.length) copy(0, offset);
    else out[0] = source[offset];
  },

  along(out, [source], { name, blocks: [before, length, after] }) {
    const line = new Float64Array(length);
    for (let i = 0; i < before; i++) {
      for (let k = 0; k < after; k++) {
        const start = i * length * after + k;
        for (let j = 0; j < length; j++) line[j] = source[start + j * after];
        const result = ALONG[name](line);
        if (typeof result === "number") out[i * after + k] = result;
        else for (let j = 0; j < length; j++) out[start + j * after] = result[j];
      }
    }
  },

  take(out, [source, indices], { blocks: [before, length, after] }) {
    let next = 0;
    for (let i = 0; i < before; i++) {
      for (const index of indices) {
        const j = Math.floor(index) + (index < 0 ? length : 0);
        const start = (i * length + j) * after;
        for (let k = 0; k < after; k++)
          out[next++] = j >= 0 && j < length ? source[start + k] : NaN;
      }
    }
  },

  concatenate(out, pieces, { rows }) {
    const total = out.length / rows;
    let start = 0;
    for (const piece of pieces) {
      const width = piece.length / rows;
      for (let i = 0; i < rows; i++) {
        for (let j = 0; j < width; j++) out[i * total + start + j] = piece[i * width + j];
      }
      start += width;
    }
  },

  matmul(out, [left, right], { blocks: [rows, inner, columns] }) {
    for (let i = 0; i < rows; i++) {
      for (let k = 0; k < columns; k++) {
        let total = 0;
        for (let j = 0; j < inner; j++) total += left[i * inner + j] * right[j * columns + k];
        out[i * columns + k] = total;
      }
    }
  },
};
