import * as pc from "./node_modules/playcanvas/build/playcanvas.min.mjs";
import { pageNames } from "./shot.js";

/**
 * @param {string} folder
 * @param {import("./shot.js").Script} script
 */
export async function draw(folder, script) {
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: 512, height: 400 }));
  const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: false, alpha: false, preserveDrawingBuffer: true } });
  const atlases = await Promise.all(pageNames(script).map((name) => load(app, `${folder}${name}.json`)));
  const camera = new pc.Entity();
  camera.addComponent("camera", { projection: pc.PROJECTION_ORTHOGRAPHIC, orthoHeight: 200, clearColor: pc.Color.BLUE });
  camera.setPosition(256, -200, 10);
  app.root.addChild(camera);
  for (const shot of script.shots) {
    app.root.addChild(create(app, atlases, shot, script.resolution));
  }
  app.start();
  await new Promise((resolve) => app.once("frameend", resolve));
  app.autoRender = false;
}

/**
 * @param {import("playcanvas").Application} app
 * @param {string} url
 * @returns {Promise<import("playcanvas").TextureAtlas>}
 */
function load(app, url) {
  const asset = new pc.Asset(url, "textureatlas", { url }, { srgb: true, mipmaps: false, minfilter: "nearest", magfilter: "nearest" });
  app.assets.add(asset);
  app.assets.load(asset);
  return new Promise((resolve, reject) => asset.once("error", reject) && asset.ready(() => resolve(asset.resource)));
}

/**
 * @param {import("playcanvas").Application} app
 * @param {import("playcanvas").TextureAtlas[]} atlases
 * @param {import("./shot.js").Shot} shot
 * @param {number} pixelsPerUnit
 */
function create(app, atlases, { kind, name, x, y, w, h, pivot }, pixelsPerUnit) {
  const atlas = atlases.find(({ frames }) => Object.hasOwn(frames, name));
  const renderMode = kind === "panel" ? pc.SPRITE_RENDERMODE_SLICED : pc.SPRITE_RENDERMODE_SIMPLE;
  const sprite = new pc.Sprite(app.graphicsDevice, { atlas, frameKeys: [name], pixelsPerUnit, renderMode });
  const entity = new pc.Entity();
  entity.addComponent("sprite", { sprite, width: w, height: h });
  // A sprite is always placed by its pivot, which is the middle of its canvas if it has none.
  const [right, down] = kind === "pivot" ? [0, 0] : [w * (pivot?.X ?? 0.5), h * (pivot?.Y ?? 0.5)];
  entity.setPosition(x + right, -y - down, 0);
  return entity;
}
