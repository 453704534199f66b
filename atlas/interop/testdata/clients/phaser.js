import { checkSize } from "./shot.js";

/**
 * @param {string} folder
 * @param {import("./shot.js").Script} script
 */
export async function draw(folder, { engine, shots, tags, scenes }) {
  const Phaser = await import(`./node_modules/${engine}/dist/phaser.esm.min.js`);
  const scene = await new Promise((resolve) => {
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: 512,
      height: 400,
      backgroundColor: 0x0000ff,
      pixelArt: true,
      banner: false,
      audio: { noAudio: true },
      scene: {
        preload() {
          if (tags.some((tag) => tag !== "png" && tag !== "webp") && !scenes) {
            this.load.setPath(folder).pack("game-pack", "game.pack.json");
          } else if (!scenes) {
            this.load.multiatlas("game", `${folder}game.json`, folder);
            this.load.animation("game-anims", `${folder}game.json`);
          }
        },
        create() {
          resolve(this);
        },
      },
    });
  });
  for (const name of scenes ?? []) {
    scene.load.setPath(folder).pack(name, "pack.json", name);
    await new Promise((resolve) => scene.load.once("complete", resolve).start());
  }
  for (const shot of shots) {
    checkSize(shot, create(scene, shot));
  }
  await new Promise((resolve) => scene.game.events.once("postrender", resolve));
  scene.game.loop.stop();
}

/**
 * @param {import("phaser").Scene} scene
 * @param {import("./shot.js").Shot} shot
 */
function create(scene, { kind, name, x, y, w, h, time }) {
  const key = scene.textures.getTextureKeys().find((each) => scene.textures.get(each).has(name));
  switch (kind) {
    case "pivot":
      return scene.add.image(x, y, key, name);
    case "sprite":
      return scene.add.image(x, y, key, name).setOrigin(0);
    case "panel":
      return scene.add.nineslice(x, y, key, name, w, h).setOrigin(0);
  }
  const sprite = scene.add.sprite(x, y).play(name);
  for (let elapsed = 0; elapsed < time; elapsed++) {
    sprite.anims.update(elapsed, 1);
  }
  sprite.anims.pause();
  return sprite.setOrigin(0);
}
