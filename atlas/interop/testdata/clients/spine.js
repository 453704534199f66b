import { RegionAttachment, TextureAtlas } from "./node_modules/@esotericsoftware/spine-core/dist/esm/spine-core.min.mjs";
import { checkSize } from "./shot.js";

/**
 * Draws each region by the corners and texture coordinates that Spine's
 * runtime gives it. That reads libGDX's indexes and fields too.
 * @param {string} folder
 * @param {import("./shot.js").Script} script
 */
export async function draw(folder, { shots }) {
  const atlas = new TextureAtlas(await (await fetch(`${folder}game.atlas`)).text());
  for (const page of atlas.pages) {
    page.image = Object.assign(new Image(), { src: folder + page.name });
    await page.image.decode();
  }
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: 512, height: 400 }));
  const context = canvas.getContext("2d");
  for (const shot of shots) {
    const region = shot.kind === "animation" ? frameAt(atlas, shot) : find(atlas, shot.name);
    checkSize(shot, { width: region.originalWidth, height: region.originalHeight });
    drawRegion(context, region, shot);
  }
}

/**
 * @param {TextureAtlas} atlas
 * @param {string} name
 */
function find(atlas, name) {
  const [, stem, number] = /^(.+)_(\d+)$/.exec(name) ?? [];
  return atlas.findRegion(name) ?? atlas.regions.find((region) => region.name === stem && region.index === Number(number));
}

/**
 * @param {TextureAtlas} atlas
 * @param {import("./shot.js").Shot} shot
 */
function frameAt(atlas, { name, time }) {
  const frames = atlas.regions.filter((region) => region.name === name).sort((a, b) => a.index - b.index);
  for (let i = 0; ; i++) {
    const frame = frames[i % frames.length];
    time -= frame.values[frame.names.indexOf("duration")][0];
    if (time < 0) {
      return frame;
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("@esotericsoftware/spine-core").TextureAtlasRegion} region
 * @param {import("./shot.js").Shot} shot
 */
function drawRegion(context, region, { x, y, w, h }) {
  const [corners, uvs] = [[], []];
  RegionAttachment.computeUVs(region, 0, 0, 1, 1, 0, w, h, corners, uvs);
  const { page } = region;
  /** The map from the unit square to the parallelogram with these corners. */
  const spanning = ([x0, y0, x1, y1, , , x3, y3]) => new DOMMatrix([x3 - x0, y3 - y0, x1 - x0, y1 - y0, x0, y0]);
  const onStage = new DOMMatrix([1, 0, 0, -1, x + w / 2, y + h / 2]).multiply(spanning(corners));
  const onPage = new DOMMatrix().scale(page.width, page.height).multiply(spanning(uvs));
  context.save();
  context.setTransform(onStage);
  context.clip(new Path2D("M0 0H1V1H0Z"));
  context.setTransform(onStage.multiply(onPage.inverse()));
  context.imageSmoothingEnabled = false;
  context.drawImage(page.image, 0, 0);
  context.restore();
}
