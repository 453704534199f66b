import assert from "node:assert/strict";
import fs from "node:fs";
import { clear, green, ninePatch, red, tga } from "./art.js";
import { eventually, scenario } from "./harness.js";

const meta = "art/panel.tga.toml";
const rest = "# drawn for the shop\r\nid = 'p1'\r\n";
/** Green, with a red 4×4 corner. */
const panel = tga(20, 20, (x, y) => (x < 4 && y < 4 ? red : green));

scenario("dragging a pivot or a border saves it, keeping the rest of the file", {
  files: { "art/panel.tga": panel, [meta]: `${rest}borders = [4, 4, 4, 4] # even\r\n` },
}, async (s) => {
  await s.choose("panel");
  const zoom = (await s.find("#editor-canvas", red))[2] / 4;
  await s.drag("#pivot", 5 * zoom, 30 * zoom);
  await eventually(() => s.read(meta), `${rest}borders = [4, 4, 4, 4] # even\r\npivot = [0.25, 1.0]\r\n`);
  await s.drag("[aria-label='Right border']", -3 * zoom, 0);
  await eventually(() => s.read(meta), `${rest}borders = [4, 4, 7, 4] # even\r\npivot = [0.25, 1.0]\r\n`);
  await s.drag("[aria-label='Top border']", 0, 19 * zoom);
  await eventually(() => s.read(meta)?.includes("[4, 16, 7, 4]"), true);
  await s.press("Control+z", "Control+z", "Control+z");
  await eventually(() => s.read(meta), `${rest}borders = [4, 4, 4, 4] # even\r\n`);

  const corner = await s.find("#stretch-canvas", red);
  const [, , width, height] = await s.find("#stretch-canvas", green);
  await s.drag("#stretch", -4 * corner[2], -2 * corner[2]);
  assert.deepEqual((await s.find("#stretch-canvas", green)).slice(2), [width - 4 * corner[2], height - 2 * corner[2]]);
  assert.deepEqual(await s.find("#stretch-canvas", red), corner);
});

scenario("the keyboard alone edits a sprite", { files: { "art/panel.tga": panel } }, async (s) => {
  await s.shows("#sprite-count", "1");
  await s.press("j", "v", "Shift+ArrowRight", "ArrowDown", "ArrowDown");
  await eventually(() => s.read(meta), "pivot = [0.5, 0.1]\n");
  await s.press("Tab", "Tab");
  await s.page.keyboard.type("0.75\n");
  await s.holds(meta, "pivot = [0.5, 0.75]\n");
  await s.press("Tab", "Tab", "Enter", "ArrowRight");
  await s.holds(meta, "pivot = [0.5, 0.75]\nborders = [7, 6, 6, 6]\n");
  await s.field("Clear the pivot").press("Enter");
  await s.field("Clear the borders").press("Enter");
  await s.holds(meta, undefined);
});

scenario("with an image broken, each border is saved, from either of two tabs", {
  files: { "art/panel.tga": panel, [meta]: "borders = [1, 1, 1, 1]\n" },
}, async (s) => {
  const other = await s.newTab();
  await other.choose("panel");
  await s.choose("panel");
  s.write({ "art/broken.png": "no picture" });
  await s.shows("#status", "Build failed");
  await s.enter("Left inset", "5");
  await s.enter("Top inset", "6");
  await s.holds(meta, "borders = [5, 6, 1, 1]\n");
  await other.enter("Right inset", "7");
  await s.holds(meta, "borders = [5, 6, 7, 1]\n");
  await s.reads("Right inset", "7");
});

scenario("what cannot be saved says why, and goes back", {
  files: {
    "art/frame.9.png": ninePatch, "art/gone/coin.tga": panel, "art/locked.tga": panel, "art/locked.tga.toml": rest, "art/panel.tga": panel,
  },
}, async (s) => {
  await s.choose("frame");
  await s.field("Clear the borders").click();
  await s.says(/^Not saved: .*frame.9.png.* comes from the image itself/);
  await s.reads("Left inset", "5");

  await s.choose("locked");
  fs.chmodSync(`${s.dir}/art/locked.tga.toml`, 0o444);
  await s.enter("Pivot x", "0.5");
  await s.says(/^Not saved: .*locked.tga.toml: it is read-only/);
  await s.reads("Pivot x", "");
  assert.equal(s.read("art/locked.tga.toml"), rest);

  // The broken file keeps the last good build, which has the coin, on show.
  await s.choose("panel");
  s.write({ [meta]: "fps = [" });
  await s.field("Pivot at middle centre").click();
  await s.says(/^Not saved: .*panel.tga.toml: line 1/);
  await s.choose("gone/coin");
  fs.rmSync(`${s.dir}/art/gone`, { recursive: true });
  await s.field("Pivot at middle centre").click();
  await s.says(/^Not saved: .*coin.tga: it has gone/);
  assert.deepEqual(s.list("art"), ["frame.9.png", "locked.tga", "locked.tga.toml", "panel.tga", "panel.tga.toml"]);
  assert.equal(s.read(meta), "fps = [");
});

scenario("at half scale a border stops where it fits, and a decimal comma is a point", {
  files: { "art/panel.tga": tga(21, 21, green), [meta]: "borders = [1, 1, 7, 1]\n" }, args: "art --scale 0.5",
}, async (s) => {
  await s.choose("panel");
  await s.shows("#borders-note", "source pixels");
  await s.drag("[aria-label='Left border']", 170, 0);
  await s.holds(meta, "borders = [14, 1, 7, 1]\n");
  await s.enter("Top inset", "99");
  await s.enter("Pivot x", "0,5");
  await s.holds(meta, "borders = [14, 20, 7, 1]\npivot = [0.5, 0.0]\n");
  await s.reads("Top inset", "20");
  await s.shows("#pivot-note", "fractions of the size · 10.5, 0 px");
  await s.enter("Pivot y", "half");
  await s.says(/^Not saved: "half" is not a number/);
  s.run("art --scale 0.5 -o out/game");
});

scenario("hitboxes are drawn and dragged frame by frame, among ghosts", {
  files: { "art/run.tga": tga(32, 16, (x, y) => (x < 8 ? red : x >= 24 && y >= 8 ? green : clear)), "art/run.tga.toml": "grid = [16, 16]\n" },
}, async (s) => {
  const run = (/** @type {string[]} */ ...rects) =>
    s.holds("art/run.tga.toml", `grid = [16, 16]\n${rects.map((rect, n) => `\n[[box]]\nname = "hit"\nrect = [${rect}]\nframe = ${n}\n`).join("")}`);
  await s.press("a", "j", "e");
  const zoom = (await s.find("#editor-canvas", red))[2] / 8;
  const picture = () => s.page.locator("#editor-canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  const haunted = await picture();
  await s.page.locator("#ghosts").click();
  await eventually(async () => (await picture()) !== haunted, true);
  await s.page.locator("#ghosts").click();

  await s.drag("#editor-canvas", 4 * zoom, 3 * zoom);
  await run("8, 8, 4, 3");
  await s.press(".");
  await s.shows("#name", "run/1");
  await s.drag("#editor-canvas", -2 * zoom, 5 * zoom);
  await run("8, 8, 4, 3", "6, 8, 2, 5");
  await s.drag("[aria-label='Box hit']", zoom, -2 * zoom);
  await run("8, 8, 4, 3", "7, 6, 2, 5");
  await s.drag("[title='Drag the top left corner']", -3 * zoom, zoom);
  await run("8, 8, 4, 3", "4, 7, 5, 4");
  await s.field("Copy the box to all").click();
  await run("4, 7, 5, 4", "4, 7, 5, 4");
  await s.field("Remove the box").click();
  await run("4, 7, 5, 4");
  const { sprites } = JSON.parse((s.run("art -o out/game"), s.read("out/game.atlas.json") ?? ""));
  assert.deepEqual(sprites.map((/** @type {{boxes?: unknown[]}} */ { boxes }) => boxes?.length), [1, undefined]);
});
