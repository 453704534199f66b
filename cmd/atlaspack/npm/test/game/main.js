// Draws the hero with PixiJS, and puts its size and the colour of its middle in the title.

import { Application, Assets, Sprite } from "pixi.js";

async function main() {
  const app = new Application();
  await app.init({ width: 32, height: 32, autoStart: false, preference: "webgl" });
  await Assets.init({ basePath: "atlases", manifest: "manifest.json" });
  await Assets.loadBundle("forest");
  const { pixels, width, height } = app.renderer.extract.pixels(app.stage.addChild(Sprite.from("forest/hero")));
  const middle = 4 * ((height / 2) * width + width / 2);
  document.title = `${width}x${height} ${pixels.slice(middle, middle + 4)}`;
}

main().catch((error) => (document.title = String(error)));
