// The only code that travels with each demo. It fetches the rest, and plotly.js, once per page.

/** @typedef {typeof import("./main.js")} Runtime */

/** @param {string} source */
const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Load the modules in a bundle, pointing their relative imports at each other.
 * @param {string} packed gzipped JSON in base64
 * @returns {Promise<Runtime>}
 */
export async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const files = await new Response(stream).json();
  // The wrapper keeps our plotly.js clear of the host's module loader and of its own plotly.js.
  const plotly = `const module = { exports: {} }, exports = {}, theirs = window.Plotly; let define;
    ${files.plotly}
    ;window.Plotly = theirs; export const Plotly = module.exports;`;
  const css = `export const css = ${JSON.stringify(files["demo.css"])};`;
  /** @type {Record<string, string>} */
  const urls = { "bundled.js": urlOf(`${plotly}\n${css}`) };
  /** @type {(name: string) => string} */
  const link = (name) =>
    (urls[name] ??= urlOf(
      files[name].replace(
        /from "\.\/(\w+\.js)"/g,
        (/** @type {string} */ _, /** @type {string} */ other) => `from "${link(other)}"`,
      ),
    ));
  return import(link("main.js"));
}

/**
 * Take the bundle from the kernel's shared model or, where that is out of reach, ask for it.
 * @param {any} model
 * @returns {Promise<string>}
 */
async function fetchBundle(model) {
  const shared = async () =>
    (await model.widget_manager.get_model(model.get("_bundle").carrier)).get("data");
  const data = await Promise.race([shared().catch(() => null), sleep(3000)]);
  if (data) return data;
  return new Promise((resolve) => {
    model.on("msg:custom", (/** @type {any} */ reply) => reply.bundle && resolve(reply.bundle));
    model.send({ want: "bundle" });
  });
}

/**
 * @param {any} model
 * @returns {Promise<Runtime>}
 */
async function runtimeFor(model) {
  const page = /** @type {any} */ (globalThis);
  const slot = (page[Symbol.for(`lindemo ${model.get("_bundle").version}`)] ??= {});
  // Another demo may be fetching already, but its kernel may be gone: wait for it only so long.
  const first = !slot.ready;
  slot.ready ??= new Promise((resolve) => (slot.resolve = resolve));
  if (!first && !slot.runtime) await Promise.race([slot.ready, sleep(8000)]);
  if (!slot.runtime)
    fetchBundle(model).then((data) => slot.resolve((slot.runtime ??= unpack(data))));
  return slot.ready;
}

export default {
  /** @param {{ model: any }} context */
  initialize({ model }) {
    // JupyterLab keeps every closed model until the page is left, so a closed one is emptied.
    model.on("comm:close", () => {
      const spec = model.get("_spec");
      for (const key of Object.keys(spec)) delete spec[key];
      model.get("_answers").length = 0;
    });
  },

  /** @param {{ model: any, el: HTMLElement }} context */
  async render({ model, el }) {
    el.textContent = "Loading the demo…";
    return (await runtimeFor(model)).showWidget(el, model);
  },
};
