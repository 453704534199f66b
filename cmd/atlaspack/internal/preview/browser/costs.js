import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { bytes } from "../page/format.js";
import { blue, clear, green, red, tga } from "./art.js";
import { eventually, scenario } from "./harness.js";

/** Uneven pages, a bundle with a scale of its own, and a scene whose art is all shared. */
const files = {
  "art/ui.tga": tga(10, 10, red), "art/tree.tga": tga(60, 60, green), "art/bush.tga": tga(40, 50, green), "art/rock.tga": tga(30, 30, blue),
  "atlaspack.toml": `source = "art"\nmax-size = 64\n[bundle.forest]\nsprites = ["ui", "tree", "bush"]\n[bundle.cave]\nsprites = ["ui", "rock"]\nscale = 0.5\n[bundle.menu]\nsprites = ["ui"]`,
};

for (const setting of [{ args: "." }, { args: "build", before: "build" }]) {
  scenario(`costs are the figures of build --json (preview ${setting.args})`, { files, ...setting }, async (s) => {
    /** @type {Record<"atlases" | "scenes", {name: string, bytes: number, video_memory: number}[]>} */
    const { atlases, scenes } = JSON.parse(s.run("build --json"));
    const total = (/** @type {"bytes" | "video_memory"} */ key) => bytes(atlases.reduce((sum, atlas) => sum + atlas[key], 0));
    const row = (/** @type {string} */ table, /** @type {string} */ name) => `[aria-label=${table}] tr:has(td:first-child:text-is("${name}"), td:first-child > :text-is("${name}"))`;
    await s.press("c");
    await s.shows(".tiles div:nth-child(n + 3) strong", total("bytes"), total("video_memory"));
    for (const atlas of atlases) await s.shows(`${row("Bundles", atlas.name)} td:nth-child(n + 4)`, bytes(atlas.bytes), bytes(atlas.video_memory));
    for (const scene of scenes) await s.shows(`${row("Scenes", scene.name)} strong`, bytes(scene.video_memory));
    await s.page.locator("[aria-label=Bundles]").getByRole("button", { name: "forest", exact: true }).click();
    await s.find("#sheet", green);
    await s.page.locator("#search").fill("rock");
    await s.choose("rock");
    await s.find("#sheet", blue);
  });
}

const levels = Array.from({ length: 19 }, (_, n) => `the-long-name-of-level-${n + 1}`);

scenario("20 scenes show their whole cost first, and what they share, in a small window", {
  files: {
    "art/ui.tga": tga(10, 10, red),
    ...Object.fromEntries(levels.map((level, n) => [`art/${level}-art.tga`, tga(10 + n, 10, [n, 200, 0, 255])])),
    "atlaspack.toml": `source = "art"\npadding = 0\n[bundle.menu]\nsprites = ["ui"]\n${levels.map((level) => `[bundle.${level}]\nsprites = ["ui", "${level}-art"]\n`).join("")}`,
  },
  args: ".",
}, async (s) => {
  const inSight = async (/** @type {string} */ selector) => {
    const { x, y, width, height } = (await s.page.locator(selector).first().boundingBox()) ?? assert.fail(`${selector} is hidden`);
    const cut = await s.page.locator(selector).first().evaluate((shown) => shown.scrollWidth > shown.clientWidth);
    assert.ok(x + width <= 1024 && y + height <= 640 && !cut, `${selector} is out of sight`);
  };
  await s.page.setViewportSize({ width: 1024, height: 640 });
  await s.press("j");
  for (const part of ["#facts", "#summary", "#pivot-fields", "#publish"]) await inSight(part);
  await s.press("c");
  await s.shows("[aria-label=Scenes] td:first-child", ...levels.toReversed(), "menu");
  for (const part of ["#facts", "#costs", ".tiles", "[aria-label=Scenes] summary"]) await inSight(part);
  await s.shows("[aria-label=Scenes] tr:nth-child(2) :is(strong, summary)", "1.5 kB", "400 B shared");
  await s.shows("[aria-label=Scenes] tr:last-child :is(strong, summary)", "400 B", "all shared");
  await s.page.locator("[aria-label=Scenes] summary").first().click();
  await s.page.locator("[aria-label=Scenes] p", { hasText: /400 B shared with .*level-17 and 17 more$/ }).waitFor();
});

// It has no pattern, or lossless WebP would be the smaller and nothing would be lost.
const noise = tga(32, 32, (x, y) => (x < 4 && y < 4 ? [201, 13, 77, 255] : [...createHash("sha256").update(`${x},${y}`).digest().subarray(0, 3), 255]));

scenario("a lossy texture stands beside its source, with the sprites that suffered most", {
  files: { "art/noise.tga": noise, "art/flat.tga": tga(32, 32, green) },
}, async (s) => {
  await s.press("q");
  await s.page.locator("[data-texture=webp]").click();
  await s.page.locator("#losses button").first().click();
  await s.shows("#name", "noise");
  const [texture] = JSON.parse(s.run("build art --json")).atlases[0].textures;
  assert.ok((await s.page.locator("#result-size").textContent())?.startsWith(`${bytes(texture.bytes)} · ${texture.decibels.toFixed(1)} dB`));
  await s.press("1", "+", "+", "+");
  await eventually(async () => (await s.extent("#source-sheet", [201, 13, 77, 255]))[2] >= 16, true);
  assert.notDeepEqual(await s.extent("#sheet", [201, 13, 77, 255]), await s.extent("#source-sheet", [201, 13, 77, 255]));
});

scenario("meshes say what they saved", { files: { "art/l.tga": tga(40, 60, (x, y) => (x < 8 || y < 8 ? [x, y, 0, 255] : clear)) }, args: "art --mesh" }, async (s) => {
  await s.press("c");
  assert.match(await s.page.locator("[aria-label^='What meshes saved'] tr:last-child").innerText(), /^art\s+2\s+6\d\.\d%\s+6\d\.\d%/);
});
