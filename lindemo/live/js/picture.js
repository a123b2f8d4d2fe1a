// Saves a demo's plots as one PNG: plotly's drawing, with the moving marks laid over it.

import { Plotly } from "./bundled.js";
import { element } from "./dom.js";

const SCALE = 2;

/**
 * Copy a panel's title and legend, at the places that the page gave them.
 * @param {CanvasRenderingContext2D} context
 * @param {import("./panel.js").Panel} panel
 */
function copyCaption(context, { el, look }) {
  for (const entry of el.querySelectorAll(".ld-caption > :not(.ld-unlisted)")) {
    const { font } = getComputedStyle(entry);
    const { left, top, height } = entry.getBoundingClientRect();
    const swatch = entry.querySelector("canvas");
    const box = swatch?.getBoundingClientRect();
    if (swatch && box) context.drawImage(swatch, box.left, box.top, box.width, box.height);
    Object.assign(context, { font, fillStyle: look.ink, textBaseline: "middle" });
    context.fillText(entry.textContent ?? "", box ? box.right + 3 : left, top + height / 2);
  }
}

/**
 * @param {string} title
 * @param {import("./panel.js").Panel[]} all
 */
export async function savePicture(title, all) {
  const panels = all.filter(({ el, part, plot }) => !el.hidden && !part.small && plot.built);
  const area = panels[0]?.el.closest(".ld-panels");
  if (!area) return;
  const images = await Promise.all(
    panels.map(async ({ plot }) => {
      const { width, height } = plot.div.layout;
      const image = element("img", {
        src: await Plotly.toImage(plot.div, { width, height, scale: SCALE }),
      });
      await image.decode();
      return image;
    }),
  );
  const { left, top, width, height } = area.getBoundingClientRect();
  const canvas = element("canvas", {
    width: Math.ceil(width * SCALE),
    height: Math.ceil(height * SCALE),
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = panels[0].look.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(SCALE, 0, 0, SCALE, -left * SCALE, -top * SCALE);
  panels.forEach((panel, i) => {
    const box = panel.canvas.getBoundingClientRect();
    for (const layer of [images[i], panel.canvas])
      context.drawImage(layer, box.left, box.top, box.width, box.height);
    copyCaption(context, panel);
  });
  element("a", { href: canvas.toDataURL(), download: `${title}.png` }).click();
}
