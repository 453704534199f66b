import * as me from "./node_modules/melonjs/build/index.js";
import { checkSize, pageNames } from "./shot.js";

/**
 * @param {string} folder
 * @param {import("./shot.js").Script} script
 */
export async function draw(folder, script) {
  await new Promise((resolve) => me.device.onReady(resolve));
  me.video.init(512, 400, { scale: 1, renderer: me.video.WEBGL, antiAlias: false, consoleHeader: false });
  const names = pageNames(script);
  const files = names.flatMap((name) => [
    { name, type: "json", src: `${folder}${name}.json` },
    { name, type: "image", src: `${folder}${name}.${script.tags[0]}` },
  ]);
  await new Promise((resolve) => me.loader.preload(files, resolve, false));
  const atlas = new me.TextureAtlas(names.map((name) => me.loader.getJSON(name)));
  me.state.change(me.state.DEFAULT, true);
  me.game.world.backgroundColor.parseCSS("#0000ff");
  for (const shot of script.shots) {
    const sprite = new me.Sprite(shot.x, shot.y, { image: atlas, region: shot.name });
    if (shot.kind !== "pivot") {
      sprite.anchorPoint.set(0, 0);
    }
    checkSize(shot, sprite);
    me.game.world.addChild(sprite);
  }
  await new Promise((resolve) => me.event.once(me.event.GAME_AFTER_DRAW, resolve));
}
