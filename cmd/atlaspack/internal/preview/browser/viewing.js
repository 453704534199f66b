import assert from "node:assert/strict";
import { aseprite, blue, clear, green, red, tga } from "./art.js";
import { eventually, scenario } from "./harness.js";

/** A 6×4 block at 2, 1 on a clear 12×8 canvas. */
const block = tga(12, 8, (x, y) => (x >= 2 && x < 8 && y >= 1 && y < 5 ? red : clear));

scenario("zoom is crisp, and a click shows the sprite's facts", {
  files: {
    "art/block.tga": block,
    "art/block.tga.toml": 'pivot = [0.25, 1]\n[[box]]\nname = "hit"\nrect = [1, 2, 3, 4]',
    "art/twin.tga": block,
    "art/other.tga": tga(9, 9, green),
  },
}, async (s) => {
  await s.press("o", "1");
  assert.deepEqual((await s.find("#sheet", red)).slice(2), [6, 4]);
  await s.press("+", "+", "+", "+", "+");
  await s.shows("#zoom", "800%");
  const [x, y, ...size] = await s.find("#sheet", red);
  assert.deepEqual(size, [48, 32]);
  await s.drag("#sheet", 30, -20);
  assert.deepEqual(await s.find("#sheet", red), [x + 30, y - 20, 48, 32]);

  await s.page.locator("#sheet").click({ position: { x: x + 40, y: y - 10 } });
  await s.shows("#source", "art/block.tga");
  const facts = await s.page.locator("#facts").innerText();
  for (const fact of ["12 × 8", "6 × 4 at 2, 1, saving 75.0%", "Duplicates\ntwin"]) assert.ok(facts.includes(fact), facts);
  await s.reads("Pivot x", "0.25");
  await s.reads("Box height", "4");

  await s.page.mouse.wheel(0, -200);
  await s.shows("#zoom", "1600%");
  await s.page.locator("#color").fill("#0000ff");
  await s.press("0");
  await s.find("#editor-canvas", blue);
  await s.press("o", "Escape");
  const outlined = await s.find("#sheet", red);
  await s.press("o");
  assert.equal((await s.find("#sheet", red))[2], outlined[2] + 2);
});

scenario("gutters are drawn around the art", { files: { "art/a.tga": tga(8, 8, green), "art/b.tga": tga(8, 8, red) }, args: "art --padding 4" }, async (s) => {
  await s.press("o", "1", "+", "+", "+");
  const [, , width, height] = await s.find("#sheet", green);
  assert.ok(width > 32 || height > 32, "the gutter repeats the edge");
  await s.press("g");
  assert.deepEqual((await s.find("#sheet", green)).slice(2), [32, 32]);
});

for (const [format, file] of [["pixi", "game.json"], ["libgdx", "game.atlas"]]) {
  scenario(`a turned sprite from ${format} stands upright`, {
    files: { "art/flag.tga": tga(40, 8, (x, y) => (x < 4 && y < 2 ? red : green)) },
    before: `pack art -o game --rotate --max-size 16x64 --format ${format}`,
    args: file,
  }, async (s) => {
    await s.choose("flag");
    assert.match(await s.page.locator("#facts").innerText(), /turned/);
    const [x, y, width, height] = await s.find("#editor-canvas", green);
    assert.deepEqual(await s.find("#editor-canvas", red), [x, y, width / 10, height / 4]);
    assert.ok(await s.page.getByLabel("Pivot x").isDisabled());
  });
}

/** An L of green with a red tip. */
const bracket = (/** @type {number} */ x, /** @type {number} */ y) => (x >= 36 && y < 8 ? red : x < 8 || y < 8 ? green : clear);

scenario("a sprite in another's parts is put together", {
  files: { "art/a.tga": tga(40, 60, bracket), "art/b.tga": tga(60, 40, (x, y) => bracket(39 - y, x)) },
  args: "art --mesh",
}, async (s) => {
  await s.choose("b");
  await s.press("o");
  assert.match(await s.page.locator("#facts").innerText(), /\d parts on page 0, drawing 3\d/);
  const [x, y, width, height] = await s.find("#editor-canvas", green);
  const zoom = width / 60;
  assert.equal(height, 36 * zoom);
  assert.deepEqual(await s.find("#editor-canvas", red), [x, y - 4 * zoom, 8 * zoom, 4 * zoom]);
});

scenario("an animation keeps its own order and times", {
  files: {
    "art/a.tga": tga(4, 4, red), "art/b.tga": tga(4, 4, green), "art/c.tga": tga(4, 4, blue),
    "art/a.tga.toml": '[[animation]]\nname = "wave"\nframes = ["a", "b", "c"]\nms = [100, 400, 200]\ndirection = "pingpong"\nrepeat = 2',
  },
}, async (s) => {
  await s.shows("#animation-count", "1");
  await s.page.clock.install({ time: 0 });
  await s.page.clock.pauseAt(3_600_000);
  await s.press("a", "j");
  let now = 0;
  for (const [time, label] of /** @type {const} */ ([
    [80, "1 / 3 · 100 ms"], [130, "2 / 3 · 400 ms"], [480, "2 / 3 · 400 ms"], [530, "3 / 3 · 200 ms"],
    [730, "2 / 3 · 400 ms"], [1130, "1 / 3 · 100 ms"], [1400, "1 / 3 · 100 ms"],
  ])) {
    await s.page.clock.runFor(time - now);
    now = time;
    assert.equal(await s.page.locator("#frame-label").textContent(), label, `at ${time} ms`);
  }
  await s.shows("#play", "Replay");
  await s.page.clock.resume();
  await s.press(",");
  await s.find("#player-canvas", green);
  await s.shows("#play", "Play");
});

for (const [way, direction, order] of /** @type {const} */ ([["reverse", 1, "2 1 0 2"], ["ping-pong", 2, "0 1 2 1 0"]])) {
  scenario(`a ${way} tag is stepped through in the order that plays`, { files: { "art/hero.aseprite": aseprite([red, green, blue], direction) } }, async (s) => {
    await s.press("a", "j");
    for (const frame of order.split(" ")) {
      await s.shows("#name", `hero/${frame}`);
      await s.find("#editor-canvas", [red, green, blue][Number(frame)]);
      await s.press(".");
    }
  });
}

scenario("another tool's atlas with a licence beside it is read-only", {
  files: {
    "art/sheet.png": tga(8, 4, (x) => (x < 4 ? red : green)), "art/LICENSE.txt": "CC0", "art/docs/read me.html": "",
    "art/sheet.xml": `<TextureAtlas imagePath="sheet.png">${["a", "b"].map((name, i) => `<SubTexture name="${name}" x="${4 * i}" y="0" width="4" height="4"/>`).join("")}</TextureAtlas>`,
  },
}, async (s) => {
  await s.shows("#sprite-count", "2");
  await s.choose("b");
  await s.find("#editor-canvas", green);
  await s.shows("#status", "Read-only");
  assert.ok(await s.field("Pivot x").isDisabled());
  await s.press("Control+s");
  await s.says(/^Not published/);
  assert.deepEqual(s.list("art"), ["LICENSE.txt", "docs", "sheet.png", "sheet.xml"]);
});

scenario("50,000 sprites are searched, walked and chosen from the keyboard", {
  files: { "art/sheet.tga": tga(1000, 800, (x, y) => [x >> 2, y >> 2, 200, 255]) },
  args: "art --grid 4x4 --effort fast --no-animations",
}, async (s) => {
  await s.shows("#sprite-count", "50,000");
  await s.page.locator("#list").focus();
  await s.press("End", "ArrowUp");
  await s.shows("#name", "sheet/49998");
  await s.shows("[aria-selected=true] p", "49998");
  await s.press("Control+a");
  await s.page.locator("#reach", { hasText: "Editing 50,000 sprites" }).waitFor();
  assert.ok(await s.page.locator("*").count() < 600, "only the rows in sight exist");

  await s.press("/");
  await s.page.keyboard.type("SHEET 777");
  await s.shows("#sprite-count", "95");
  await s.press("ArrowDown", "ArrowDown", "Enter");
  await s.shows("#name", "sheet/1777");
  await s.shows("#zoom", "1200%");
  await s.find("#sheet", [27, 7, 200, 255]);
  await s.press("Escape");
  await s.shows("#sprite-count", "50,000");
  await s.press("?");
  await s.page.locator("#keys").waitFor();
});

const markup = `<img src=x onerror="document.title='run'">&amp;'`;

scenario("names stay text", {
  files: {
    [`art/${markup}.tga`]: block, [`art/${markup} twin.tga`]: block, "art/__proto__.tga": tga(2, 2, green),
    [`art/${markup}.tga.toml`]: `[[box]]\nname = ${JSON.stringify(markup)}\nrect = [0, 0, 1, 1]\n[[animation]]\nname = ${JSON.stringify(markup)}\nframes = [${JSON.stringify(markup)}]`,
    [`art/${markup}.png.toml`]: "",
    "atlaspack.toml": `source = "art"\n[bundle.all]\nsprites = ["**"]\n[bundle.${JSON.stringify(markup)}]\nsprites = ["**"]`,
  },
  args: ".",
}, async (s) => {
  await s.choose(markup);
  await s.shows("#facts button", `${markup} twin`);
  await s.shows("#animation option", markup);
  await s.page.getByLabel("Pivot at bottom centre").click();
  await eventually(() => s.read(`art/${markup}.tga.toml`)?.includes("pivot = [0.5, 1.0]"), true);
  await s.choose("__proto__");
  await s.press("c");
  s.write({ [`art/${markup}2.png`]: "no picture" });
  await s.page.locator("#error").waitFor();
  for (const part of ["#error-text", "#warnings-text", "#atlas", "[aria-label=Scenes]", "table:last-of-type"]) {
    assert.ok((await s.page.locator(part).textContent())?.includes(markup), part);
  }
  assert.equal(await s.page.locator("img:not([src='icon.svg'])").count(), 0);
  assert.notEqual(await s.page.title(), "run");
});
