import assert from "node:assert/strict";
import fs from "node:fs";
import { blue, green, red, tga } from "./art.js";
import { eventually, scenario } from "./harness.js";

scenario("a rebuild keeps the view, and a failed one keeps the atlas", {
  files: { "art/hero.tga": tga(8, 8, red), "art/rock.tga": tga(9, 9, green) },
}, async (s) => {
  await s.page.locator("#search").fill("her");
  await s.press("Enter", "-");
  await s.drag("#sheet", 25, 15);
  const place = await s.find("#sheet", red);

  // The larger sprite moves the hero on its page.
  const before = await s.page.locator("#facts").innerText();
  s.write({ "art/hero.tga": tga(8, 8, blue), "art/big.tga": tga(50, 50, green) });
  await eventually(async () => (await s.page.locator("#summary").innerText()).startsWith("3 sprites"), true);
  assert.notEqual(await s.page.locator("#facts").innerText(), before);
  assert.deepEqual(await s.find("#sheet", blue), place);
  await s.shows("#name", "hero");
  await s.shows("#sprite-count", "1");

  s.write({ "art/broken.png": "no picture" });
  await s.page.locator("#error", { hasText: "art/broken.png" }).waitFor();
  await s.shows("#status", "Build failed");
  assert.deepEqual(await s.find("#sheet", blue), place);
  fs.rmSync(`${s.dir}/art/broken.png`);
  await s.page.locator("#error").waitFor({ state: "hidden" });
  assert.deepEqual([s.list("."), s.list("art")], [["art"], ["big.tga", "hero.tga", "rock.tga"]], "no atlas is written");
});

scenario("the choice follows a file or folder that is renamed", {
  files: { "art/a/hero.tga": tga(8, 8, red), "art/a/twin.tga": tga(8, 8, red), "art/rock.tga": tga(8, 8, green) },
}, async (s) => {
  await s.choose("a/twin");
  fs.renameSync(`${s.dir}/art/a`, `${s.dir}/art/b`);
  await s.shows("#name", "b/twin");
  fs.renameSync(`${s.dir}/art/b/twin.tga`, `${s.dir}/art/double.tga`);
  await s.shows("#name", "double");
  await s.field("Pivot at top left").click();
  await s.holds("art/double.tga.toml", "pivot = [0.0, 0.0]\n");
});

scenario("a first build that fails is shown, and mended by a save", { files: { "art/hero.tga": "" } }, async (s) => {
  await s.page.locator("#error", { hasText: "the file is empty" }).waitFor();
  await s.press("j", "c", "c", "+", "0", "]", "p", "f");
  s.write({ "art/hero.tga": tga(8, 8, red) });
  await s.find("#sheet", red);
});

scenario("a packed atlas is followed as it is packed again", {
  files: { "art/hero.tga": tga(8, 8, red) }, before: "art --embed", args: "art.atlas.png",
}, async (s) => {
  await s.find("#sheet", red);
  s.write({ "art/hero.tga": tga(8, 8, green) });
  s.run("art --embed");
  await s.find("#sheet", green);
});

scenario("the page frees the pictures of earlier builds", { files: { "art/hero.tga": tga(8, 8, red) } }, async (s) => {
  await s.find("#sheet", red);
  const bitmaps = await s.page.evaluateHandle(() => {
    /** @type {ImageBitmap[]} */
    const made = [];
    const create = createImageBitmap;
    Object.assign(window, { createImageBitmap: async (/** @type {Blob} */ blob) => made[made.push(await create(blob)) - 1] });
    return made;
  });
  for (let shade = 1; shade <= 5; shade++) {
    s.write({ "art/hero.tga": tga(8, 8, [shade, 0, 99, 255]) });
    await s.find("#sheet", [shade, 0, 99, 255]);
  }
  assert.deepEqual(await bitmaps.evaluate((made) => made.map(({ width }) => width > 0)), [false, false, false, false, true]);
});
