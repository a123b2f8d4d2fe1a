// Running scripts that have come as text.

const TYPE = "text/javascript;charset=utf-8";

/** @type {(ms: number) => Promise<undefined>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} packed a script, gzipped, in base64 */
export function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": TYPE } }).blob();
}

/**
 * Return the front end, which runs once in a page however many demos bring it.
 * @param {string} version
 * @param {() => Promise<BlobPart>} source called only if it is not running yet
 * @returns {Promise<typeof import("./main.js")>}
 */
export async function frontEnd(version, source) {
  const [page, key] = [/** @type {any} */ (globalThis), Symbol.for(`lindemo ${version}`)];
  if (!page[key]) {
    const module = new Blob(["export default ", await source()], { type: TYPE });
    page[key] ??= import(URL.createObjectURL(module));
  }
  return (await page[key]).default;
}
