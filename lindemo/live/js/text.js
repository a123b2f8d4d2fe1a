// Numbers as text, by the rules of text.py.

/**
 * @param {number} size not negative
 * @param {number} digits
 * @param {string} style
 */
function magnitude(size, digits, style) {
  if (size === Infinity) return "∞";
  if (style === "x") {
    const short = Number(size.toPrecision(9));
    return String(short === Number(size.toPrecision(14)) ? short : Number(size.toFixed(digits)));
  }
  if (style === "f" && size < 1e15) return size.toFixed(digits);
  if (size === 0) return "0";
  const [mantissa, power] = size.toExponential(Math.max(digits - 1, 0)).split("e");
  if (+power >= -4 && +power < Math.max(6, digits))
    return size.toFixed(Math.max(digits - 1 - +power, 0));
  return `${mantissa}e${+power}`;
}

/**
 * @param {number} value
 * @param {string} format such as ".3f", "+.4g" or ".2x"
 */
export function formatNumber(value, format) {
  if (Number.isNaN(value)) return "–";
  const style = format.slice(-1);
  const size = magnitude(Math.abs(value), parseInt(format.split(".")[1]), style);
  const negative = value < 0 && /[1-9∞]/.test(size);
  if (format[0] === "+") return (negative ? "− " : "+ ") + size;
  return (negative ? (style === "x" ? "-" : "−") : "") + size;
}

/**
 * Undo the escaping that text has been given for plotly.
 * @param {string} text
 */
export const unescaped = (text) =>
  text
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&#36;", "$")
    .replaceAll("&amp;", "&");
