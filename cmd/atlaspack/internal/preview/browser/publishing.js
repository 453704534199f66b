import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { blue, green, red, tga } from "./art.js";
import { scenario } from "./harness.js";

const art = { "art/hero.tga": tga(8, 8, red), "art/rock.tga": tga(9, 9, green) };

scenario("an artist chooses a folder, sets it up and publishes what the command builds", { files: art, args: "--choose" }, async (s) => {
  await s.page.locator("#welcome-choose").click();
  await s.page.locator("#places").getByTitle(s.dir, { exact: true }).click();
  await s.page.locator("#folders").getByRole("button", { name: "art", exact: true }).click();
  await s.shows("#chooser-note", "2 images and 0 folders here.");
  await s.page.locator("#chooser-open").click();
  await s.shows("#status", "Not published");
  assert.deepEqual(s.list("art"), ["hero.tga", "rock.tga"]);

  await s.press("s");
  await s.field("format").selectOption("pixi");
  await s.enter("padding", "4");
  await s.page.locator("#publish").click();
  await s.says(/^Published: wrote build.art.png, build.art.json/);
  await s.shows("#status", "Published");
  assert.match(s.read("art/atlaspack.toml") ?? "", /^#.*\nversion = 1\nsource = "."\noutput = "build\/"\nformat = \["pixi"\]\npadding = 4\n$/);
  s.run("build art --check --no-cache");
  await s.shows("#sprite-count", "2");
  await s.page.locator("#status").click();
  await s.page.locator("#disk", { hasText: "Last published" }).waitFor();
});

const tps = `<?xml version="1.0" encoding="UTF-8"?>
<data version="1.0"><struct type="Settings">
<key>dataFormat</key><string>pixijs4</string>
<key>dataFileNames</key><map type="GFileNameMap"><key>data</key><struct type="DataFile"><key>name</key><filename>out/sheet.json</filename></struct></map>
<key>fileList</key><array><filename>art</filename></array>
</struct></data>`;

scenario("a TexturePacker project is imported and published", { files: { ...art, "game.tps": tps }, args: "." }, async (s) => {
  await s.page.getByRole("button", { name: "Import game.tps" }).click();
  await s.page.locator("#importable").waitFor({ state: "hidden" });
  await s.page.locator("#publish").click();
  await s.shows("#status", "Published");
  assert.ok(JSON.parse(s.read("out/sheet.json") ?? "").frames["hero.tga"]);
  s.run("build --check");
});

scenario("a TexturePacker project whose art lies elsewhere is no failure", {
  files: { ...art, "sheets/game.tps": tps.replace(">art<", ">../art<") }, args: "sheets",
}, async (s) => {
  await s.shows("#status", "Not imported");
  assert.ok(await s.page.locator("#error").isHidden());
  await s.page.getByRole("button", { name: "Import game.tps" }).click();
  await s.shows("#sprite-count", "2");
});

scenario("each of several TexturePacker projects is imported into a folder of its name", {
  files: { ...art, "game.tps": tps, "menu.tps": tps.replace("sheet", "menu") }, args: "menu.tps",
}, async (s) => {
  await s.shows("#importable button", "Import game.tps", "Import menu.tps");
  await s.page.locator("#search").fill("hero");
  await s.page.getByRole("button", { name: "Import menu.tps" }).click();
  await s.shows("#title", "menu");
  await s.shows("#sprite-count", "2");
  await s.page.locator("#publish").click();
  await s.shows("#status", "Published");
  assert.deepEqual(s.list("out"), [".menu.atlaspack", "menu.json", "menu.png"]);
  s.run("build menu --check");

  await s.page.locator("#open").click();
  await s.page.locator("#places").getByTitle(s.dir, { exact: true }).click();
  await s.shows("#chooser-note", "0 images and 3 folders here, with 2 TexturePacker projects.");
  await s.page.locator("#chooser-open").click();
  await s.page.getByRole("button", { name: "Open menu.tps" }).click();
  await s.shows("#title", "menu");
  await s.shows("#status", "Published");
});

const project = '# Ours.\r\nsource = "art"\r\noutput = "out/game"\r\npadding = 6 # for mipmaps\r\n';

scenario("the page tells the truth about the files on disk", { files: { ...art, "atlaspack.toml": project }, args: "." }, async (s) => {
  await s.shows("#status", "Not published");
  s.run("build");
  await s.shows("#status", "Published");
  fs.rmSync(`${s.dir}/out/game.png`);
  await s.shows("#status", "Not published");
  await s.press("Control+s");
  await s.says(/^Published: wrote out.game.png\.$/);
  await s.shows("#status", "Published");
  s.write({ "art/hero.tga": tga(8, 8, blue) });
  await s.shows("#status", "Not published");

  await s.page.locator("#on-each-save").click();
  await s.shows("#status", "Published");
  await s.choose("hero");
  await s.field("Pivot at middle centre").click();
  await s.says(/^Published: wrote out.game.atlas.json\.$/);
  s.run("build --check --no-cache");
  s.write({ "art/hero.tga": "" });
  await s.shows("#status", "Build failed");
  await s.press("Control+s");
  await s.says(/^Not published/);
});

scenario("another's file is replaced only when asked", { files: { ...art, "atlaspack.toml": project, "out/game.atlas.json": "mine" }, args: "." }, async (s) => {
  await s.shows("#status", "Cannot publish");
  await s.shows("#obstacles-text", path.join("out", "game.atlas.json"));
  await s.find("#sheet", red);
  await s.page.locator("#publish").click();
  await s.says(/^Not published/);
  assert.equal(s.read("out/game.atlas.json"), "mine");
  await s.page.locator("#replace").click();
  await s.shows("#status", "Published");
  s.run("build --check");
});

scenario("settings show where they come from, and keep the file's comments", {
  files: { ...art, "atlaspack.toml": `${project}\r\n[bundle.all] # one for now\r\nsprites = ["**"]\r\n` }, args: ". --effort fast",
}, async (s) => {
  const origin = (/** @type {string} */ key, /** @type {string} */ from) => s.shows(`.setting:has(#setting-${key}) .origin`, from);
  const original = s.read("atlaspack.toml") ?? "";
  await s.press("s");
  await origin("padding", "project");
  await origin("max-size", "default");
  await origin("effort", "command line");
  assert.ok(await s.field("effort").isDisabled());

  await s.enter("padding", "-1");
  await s.says(/^Not saved: .*padding/);
  await s.reads("padding", "6");
  await s.enter("padding", "8");
  await s.enter("max-size", "512");
  const edited = original.replace("6 # for mipmaps\r\n", "8 # for mipmaps\r\nmax-size = 512\r\n");
  await s.holds("atlaspack.toml", edited);
  await s.field("Settings of").selectOption("all");
  await s.field("format").waitFor({ state: "hidden" });
  await s.field("pot").click();
  await s.holds("atlaspack.toml", `${edited}pot = true\r\n`);
  await origin("pot", "bundle");
  await s.field("Reset pot").click();
  await s.holds("atlaspack.toml", edited);
  await s.press(...Array(4).fill("Control+z"));
  await s.holds("atlaspack.toml", original);
  await s.reads("padding", "6");
});

scenario("a lost connection is plain, and stops editing", { files: art }, async (s) => {
  await s.choose("hero");
  await s.stop();
  await s.page.locator("#lost").waitFor();
  await s.shows("#status", "Not connected");
  for (const control of ["#pivot", "[aria-label='Pivot x']", "#publish"]) assert.ok(await s.page.locator(control).isDisabled(), control);
});
