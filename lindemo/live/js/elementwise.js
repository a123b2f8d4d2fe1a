// numpy's elementwise functions, and the walk over arrays that broadcasting and views share.

/** @type {Record<string, (a: number, b: number) => number>} */
const ELEMENTWISE = {
  power: (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  remainder: (a, b) => {
    const rest = a % b;
    if (rest === 0) return b < 0 ? -0 : 0;
    return rest < 0 === b < 0 ? rest : rest + b;
  },
  floor_divide: (a, b) => {
    if (b === 0) return a / b;
    const rest = a % b;
    return Math.round((a - rest) / b) - +(rest !== 0 && rest < 0 !== b < 0);
  },
  hypot: (a, b) => Math.hypot(a, b),
  sign: (a) => Math.sign(a) + 0,
  rint: (a) => (Math.abs(a % 1) === 0.5 ? 2 * Math.round(a / 2) : Math.round(a)),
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
};

/**
 * Plan a walk over several arrays at once, as runs along the longest axis.
 * @param {number[]} shape
 * @param {number[][]} strides for each array
 */
export function runs(shape, strides) {
  /** @type {{ length: number, steps: number[] }[]} */
  const axes = [];
  shape.forEach((length, axis) => {
    const [steps, last] = [strides.map((each) => each[axis]), axes.at(-1)];
    if (length === 1) return;
    // Two axes that every array crosses without a jump are one.
    if (last?.steps.every((step, k) => step === steps[k] * length)) {
      Object.assign(last, { length: last.length * length, steps });
    } else axes.push({ length, steps });
  });
  axes.sort((a, b) => a.length - b.length);
  const run = axes.pop() ?? { length: 1, steps: strides.map(() => 1) };
  const starts = strides.map((_, k) =>
    axes.reduce(
      (found, { length, steps }) =>
        Int32Array.from(
          { length: found.length * length },
          (_, i) => found[Math.floor(i / length)] + (i % length) * steps[k],
        ),
      new Int32Array(1),
    ),
  );
  return { ...run, starts };
}

/**
 * The strides of a whole array when it is broadcast to this many axes.
 * @param {number[]} shape
 * @param {number} ndim
 */
export function stridesOf(shape, ndim = shape.length) {
  const strides = Array(ndim).fill(0);
  for (let back = 1, size = 1; back <= shape.length; size *= shape[shape.length - back++]) {
    if (shape[shape.length - back] > 1) strides[ndim - back] = size;
  }
  return strides;
}

/** @type {import("./primitives.js").Primitive} */
export function map(out, [a, b = a, c = a], { name, shape }, [sa, sb = sa, sc = sa]) {
  const strides = [shape, sa, sb, sc].map((each) => stridesOf(each, shape.length));
  const { length, steps, starts } = runs(shape, strides);
  const [step, da, db, dc] = steps;
  const apply = ELEMENTWISE[name];
  return () => {
    for (let run = 0; run < starts[0].length; run++) {
      let o = starts[0][run],
        i = starts[1][run],
        j = starts[2][run],
        k = starts[3][run];
      const end = o + length * step;
      // The commonest have loops of their own: a call for each element costs several times as much.
      // prettier-ignore
      switch (name) {
        case "add": for (; o < end; o += step, i += da, j += db) out[o] = a[i] + b[j]; break;
        case "subtract": for (; o < end; o += step, i += da, j += db) out[o] = a[i] - b[j]; break;
        case "multiply": for (; o < end; o += step, i += da, j += db) out[o] = a[i] * b[j]; break;
        case "divide": for (; o < end; o += step, i += da, j += db) out[o] = a[i] / b[j]; break;
        case "maximum": for (; o < end; o += step, i += da, j += db) out[o] = Math.max(a[i], b[j]); break;
        case "minimum": for (; o < end; o += step, i += da, j += db) out[o] = Math.min(a[i], b[j]); break;
        case "absolute": for (; o < end; o += step, i += da) out[o] = Math.abs(a[i]); break;
        case "negative": for (; o < end; o += step, i += da) out[o] = -a[i]; break;
        case "where": for (; o < end; o += step, i += da, j += db, k += dc) out[o] = a[i] !== 0 ? b[j] : c[k]; break;
        default: for (; o < end; o += step, i += da, j += db) out[o] = apply(a[i], b[j]);
      }
    }
  };
}
