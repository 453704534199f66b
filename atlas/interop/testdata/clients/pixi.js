import * as PIXI from "./node_modules/pixi.js/dist/pixi.min.mjs";
import { checkSize } from "./shot.js";

/**
 * @param {string} folder
 * @param {import("./shot.js").Script} script
 */
export async function draw(folder, script) {
  PIXI.TextureStyle.defaultOptions.scaleMode = "nearest";
  const app = new PIXI.Application();
  await app.init({ width: 512, height: 400, background: 0x0000ff, autoStart: false, preserveDrawingBuffer: true });
  document.body.append(app.canvas);
  // As importing "pixi.js/ktx" does.
  PIXI.extensions.add(PIXI.loadKTX, PIXI.resolveCompressedTextureUrl, PIXI.detectCompressed);
  const sheets = script.scenes ? await loadScenes(folder, script) : [await loadAtlas(folder, script)];
  for (const shot of script.shots) {
    const item = create(sheets, shot);
    checkSize(shot, item);
    item.position.set(shot.x, shot.y);
    app.stage.addChild(item);
  }
  app.render();
}

/**
 * @param {string} folder
 * @param {import("./shot.js").Script} script
 */
function loadAtlas(folder, { premultiplied, tags }) {
  const data = premultiplied ? { textureOptions: { alphaMode: "premultiplied-alpha" } } : {};
  const choice = tags.length > 1 ? `.{${tags}}` : "";
  return PIXI.Assets.load({ alias: "game", src: `${folder}game${choice}.json`, data });
}

/**
 * @param {string} folder
 * @param {import("./shot.js").Script} script
 */
async function loadScenes(folder, { scenes, resolution }) {
  await PIXI.Assets.init({ basePath: folder, manifest: "manifest.json", texturePreference: { resolution } });
  const sheets = [];
  for (const scene of scenes) {
    sheets.push(...Object.values(await PIXI.Assets.loadBundle(scene)));
  }
  return sheets;
}

/**
 * @param {import("pixi.js").Spritesheet[]} sheets
 * @param {import("./shot.js").Shot} shot
 */
function create(sheets, { kind, name, w, h, time }) {
  if (kind === "animation") {
    const sheet = sheets.find(({ data }) => data.anims.some((anim) => anim.key === name));
    return animate(sheet, name, time);
  }
  const texture = PIXI.Texture.from(name);
  if (kind === "panel") {
    return new PIXI.NineSliceSprite({ texture, width: w, height: h });
  }
  return new PIXI.Sprite(kind === "pivot" ? { texture } : { texture, anchor: { x: 0, y: 0 } });
}

/**
 * @param {import("pixi.js").Spritesheet} sheet
 * @param {string} name
 * @param {number} time
 */
function animate(sheet, name, time) {
  const { frames, repeat } = sheet.data.anims.find((anim) => anim.key === name);
  // Only an animation that spans pages is missing from every sheet.
  const own = [sheet, ...sheet.linkedSheets].find((each) => each.animations[name]);
  if (!own !== (name === "wall")) {
    throw new Error(`${name} is wrongly ${own ? "in" : "missing from"} animations`);
  }
  const timed = frames.map((f, i) => ({
    texture: own ? own.animations[name][i] : PIXI.Texture.from(f.frame),
    time: f.duration,
  }));
  const sprite = new PIXI.AnimatedSprite(Array.from({ length: Math.max(repeat + 1, 1) }, () => timed).flat(), false);
  sprite.loop = repeat < 0;
  sprite.play();
  for (let elapsed = 0; elapsed < time; elapsed++) {
    sprite.update({ deltaTime: 60 / 1000 });
  }
  return sprite;
}
