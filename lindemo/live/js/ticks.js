// Where an axis's ticks go and how they read. It depends on the plot's size, zoom and controls.

import { unescaped } from "./markup.js";
import { formatNumber } from "./text.js";

/**
 * @typedef {{ value: number, text: string }} Tick
 * @typedef {object} Scale between data and a share, from 0 to 1, of the way along an axis
 * @property {(value: number) => number} toShare
 * @property {(share: number) => number} fromShare
 * @property {(values: ArrayLike<number>, out: Float64Array, start: number, length: number) => void}
 *   place puts each value's share of `length`, from `start`, in `out`
 */

/**
 * @param {{ type?: string, range: ArrayLike<number> }} axis
 * @returns {Scale}
 */
export function scaleOf({ type, range }) {
  const [from, span] = [range[0], range[1] - range[0]];
  const log = type === "log";
  return {
    toShare: (value) => ((log ? Math.log10(value) : value) - from) / span,
    fromShare: (share) => (log ? 10 ** (from + share * span) : from + share * span),
    place(values, out, start, length) {
      const slope = length / span;
      for (let i = 0; i < out.length; i++)
        out[i] = start + slope * ((log ? Math.log10(values[i]) : values[i]) - from);
    },
  };
}

/** @param {number} value */
const powerOf = (value) => Math.floor(Math.log10(Math.abs(value)) + 1e-9);

/**
 * Write a number in the readouts' style, with just the digits that it has.
 * @param {number} value
 * @param {number} [most] digits
 */
function exactly(value, most = 15) {
  const mantissa = Number(value.toPrecision(most)).toExponential().split("e")[0];
  return formatNumber(value, `.${mantissa.replace(/\D/g, "").length}g`);
}

/**
 * Write an axis's numbers all one way. Where only some would have an exponent, either none has
 * or, if that would take too many zeros to count, all have.
 * @param {number[]} values
 * @param {number} [most] digits
 * @returns {Tick[]}
 */
function alike(values, most = 15) {
  const sizes = values.filter((value) => value && Number.isFinite(value)).map(Math.abs);
  const mixed = new Set(sizes.map((size) => exactly(size, most).includes("e"))).size > 1;
  const short = sizes.every((size) => size >= 1e-4 && size < 1e7);
  return values.map((value) => {
    if (!mixed || !sizes.includes(Math.abs(value))) return { value, text: exactly(value, most) };
    const size = +Math.abs(value).toPrecision(most);
    const text = short ? String(size) : size.toExponential().replace("+", "");
    return { value, text: (value < 0 ? "−" : "") + text };
  });
}

/** @type {(low: number, high: number, step: number, start?: number) => number[]} */
function multiples(low, high, step, start = 0) {
  const first = Math.ceil((low - start) / step - 1e-9);
  const count = Math.floor((high - start) / step + 1e-9) - first + 1;
  return Array.from({ length: Math.min(count, 200) }, (_, i) => start + (first + i) * step + 0);
}

/** @type {(low: number, high: number, step: number, start?: number) => Tick[]} */
function evenTicks(low, high, step, start) {
  const values = multiples(low, high, step, start).map((value) => +value.toPrecision(15));
  const power = powerOf(Math.max(...values.map(Math.abs)) || 1);
  const [mantissa, last] = (+step.toPrecision(6)).toExponential().split("e");
  const decimals = Math.max(0, mantissa.replace(".", "").length - 1 - +last);
  // Ticks that are written out share their decimals. So do large ones that differ far down.
  return (power >= -4 && power < 6) || (power >= 6 && power < 15 && power - +last >= 5)
    ? values.map((value) => ({ value, text: formatNumber(value, `.${decimals}f`) }))
    : alike(values);
}

/**
 * Yield sets of ticks for an axis, each sparser than the last.
 * @param {any} axis
 * @param {number} most
 * @returns {Generator<Tick[]>}
 */
function* candidates({ type, range, dtick, tick0 }, most) {
  let [low, high] = [Math.min(...range), Math.max(...range)];
  if (type === "log" && high - low >= 1) {
    for (const every of [0, 1, 2, 3, 5, 10, 20, 50, 100].slice(dtick || high - low > 2 ? 1 : 0)) {
      const ticks = multiples(Math.floor(low), high, every || 1)
        .flatMap((power) => (every ? [1] : [1, 2, 5]).map((digit) => +`${digit}e${power}`))
        .filter((value) => Math.log10(value) >= low - 1e-9 && Math.log10(value) <= high + 1e-9);
      yield alike(ticks);
    }
    return;
  }
  if (type === "log") [low, high, dtick] = [10 ** low, 10 ** high, undefined];
  // Floats could not tell apart ticks that were any closer.
  const finest = Math.abs(high) * 1e-14;
  // Numbers as large as years are not split while two whole ones are in view.
  const whole = +(Math.abs(low) >= 1000 && high - low >= 2 && !dtick);
  const least = Math.max((high - low) / (dtick > 0 ? 100 : most), finest, whole);
  const unit = dtick > 0 ? dtick : 10 ** powerOf(least);
  for (let scale = 1; scale < 1e9; scale *= 10) {
    for (const step of [1, 2, 5].map((digit) => digit * scale * unit))
      if (step >= least) yield evenTicks(low, high, step, dtick > 0 ? tick0 : 0);
  }
}

/**
 * Return an axis's own ticks, or else as many round ones as keep clear of each other.
 * @param {any} axis resolved
 * @param {number} length in pixels
 * @param {number} spacing the least that looks well, in pixels
 * @param {(text: string) => number} extent how much of the length a label takes
 * @returns {Tick[]}
 */
export function ticksOf(axis, length, spacing, extent) {
  const { toShare } = scaleOf(axis);
  if (!Number.isFinite(toShare(1))) return [];
  if (axis.tickvals) {
    const values = Array.from(axis.tickvals, Number);
    return alike(values, 6)
      .map(({ value, text }, i) => ({
        value,
        text: unescaped(String(axis.ticktext?.[i] ?? text)),
      }))
      .filter(({ value }) => Math.abs(toShare(value) - 0.5) <= 0.5 + 1e-9);
  }
  /** @type {(a: Tick, b: Tick) => boolean} */
  const apart = (a, b) =>
    length * Math.abs(toShare(a.value) - toShare(b.value)) >= (extent(a.text) + extent(b.text)) / 2;
  // Room for five steps makes sure of two ticks, as the next round step is at most 2.5 times larger.
  for (const ticks of candidates(axis, axis.nticks || Math.max(5, length / spacing))) {
    if (ticks.every((tick, i) => !i || apart(tick, ticks[i - 1]))) return ticks;
  }
  return [];
}
