// Numbers as text, by the rules of text.py.

const FULL_DIGITS = 15;

/**
 * Round as Python does, which sends an exact half to the even digit where JavaScript sends it up.
 * @param {number} size
 * @param {"toFixed" | "toExponential"} method
 * @param {number} decimals
 */
function rounded(size, method, decimals) {
  const text = size[method](decimals);
  // Twenty more digits are slow to write, and only what ends in an odd one can have gone wrong.
  if (!/[13579](e|$)/.test(text) || !/5(e|$)/.test(size[method](Math.min(decimals + 1, 100))))
    return text;
  const tie = /^(.*[02468])\.?50{19}(e.*)?$/.exec(size[method](Math.min(decimals + 20, 100)));
  return tie ? tie[1] + (tie[2] ?? "") : text;
}

/** @param {number} size */
const inFull = (size) =>
  magnitude(size, FULL_DIGITS, "g").replace(/(?:\.0*|(\.\d*?)0+)(?=e|$)/, "$1");

/**
 * @param {number} size not negative
 * @param {number} digits NaN for all of them
 * @param {string} style
 * @returns {string}
 */
function magnitude(size, digits, style) {
  if (size === Infinity) return "∞";
  if (Number.isNaN(digits)) {
    const text = inFull(size);
    const isRound = style === "r" && /^\d{4,}000$/.test(text);
    return isRound ? magnitude(size, text.replace(/0+$/, "").length, "g") : text;
  }
  if (style === "x") {
    const short = Number(size.toPrecision(9));
    const isShort = short === Number(size.toPrecision(14));
    return inFull(isShort ? short : Number(rounded(size, "toFixed", digits)));
  }
  if (style === "%") return `${magnitude(100 * size, digits, "f")}%`;
  if (style === "f" && size < 1e15) return rounded(size, "toFixed", digits);
  if (size === 0) return "0";
  const [mantissa, power] = rounded(size, "toExponential", Math.max(digits - 1, 0)).split("e");
  if (+power >= -4 && +power < Math.max(6, digits))
    return rounded(size, "toFixed", Math.max(digits - 1 - +power, 0));
  return `${mantissa}e${+power}`;
}

/**
 * @param {number} value
 * @param {string} format such as ".3f", "+.4g", ".1%", "r" or ".2x"
 */
export function formatNumber(value, format) {
  if (Number.isNaN(value)) return "–";
  const style = format.slice(-1);
  const size = magnitude(Math.abs(value), parseInt(format.split(".")[1], 10), style);
  const negative = value < 0 && /[1-9∞]/.test(size);
  if (format[0] === "+") return (negative ? "− " : "+ ") + size;
  return (negative ? (style === "x" ? "-" : "−") : "") + size;
}

/**
 * Return as long a text as a number of about this size is likely to need: one with no round digits.
 * @param {number} value
 * @param {string} format
 */
export const widest = (value, format) =>
  formatNumber(-(Math.abs(value) || 1) * (Math.PI / 3), format);
