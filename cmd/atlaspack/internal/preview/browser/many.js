import assert from "node:assert/strict";
import { blue, clear, green, red, tga } from "./art.js";
import { eventually, scenario } from "./harness.js";

const dot = (/** @type {number[]} */ color) => tga(8, 8, (x, y) => (x > 1 && y > 1 ? color : clear));
const files = { "art/hero/run_1.tga": dot(red), "art/hero/run_2.tga": dot(green), "art/hero/run_3.tga": dot(blue), "art/rock.tga": tga(20, 20, red) };
const frames = [1, 2, 3].map((n) => `art/hero/run_${n}.tga.toml`);

scenario("an animation's pivot goes to every frame, and its timing to the first", { files }, async (s) => {
  await s.press("a", "j");
  await s.field("Pivot at bottom centre").click();
  for (const meta of frames) await s.holds(meta, "pivot = [0.5, 1.0]\n");
  await s.enter("Frame rate", "12,5");
  await s.enter("Repeat", "2");
  await s.field("Direction").selectOption("pingpong");
  await s.holds(frames[0], 'pivot = [0.5, 1.0]\nfps = 12.5\nrepeat = 2\ndirection = "pingpong"\n');
  await s.shows("#timing", "320 ms · pingpong · ends after 5 frames");
  await s.press("Control+z", "Control+z", "Control+z", "Control+z");
  await eventually(() => s.list("art/hero"), ["run_1.tga", "run_2.tga", "run_3.tga"]);
  await s.reads("Frame rate", "10");
});

scenario("a folder is edited together, and each sprite keeps what was not changed", {
  files: { ...files, [frames[0]]: "pivot = [0.25, 0.0]\n", [frames[1]]: "pivot = [0.75, 0.0]\n" },
}, async (s) => {
  await s.row("hero/").click();
  await eventually(() => s.field("Pivot x").getAttribute("placeholder"), "mixed");
  await s.enter("Pivot y", "1");
  await s.page.locator("#trim").uncheck();
  for (const [n, x] of ["0.25", "0.75", "0.0"].entries()) await s.holds(frames[n], `pivot = [${x}, 1.0]\ntrim = false\n`);
  await s.page.locator("#facts", { hasText: "TrimNone" }).waitFor();
  assert.equal(s.read("art/rock.tga.toml"), undefined);
});

scenario("Shift, Ctrl and a sweep choose many, across bundles", {
  files: { ...files, "atlaspack.toml": 'source = "art"\n[bundle.a]\nsprites = ["hero/**"]\n[bundle.b]\nsprites = ["rock"]\n' }, args: ".",
}, async (s) => {
  await s.choose("hero/run_1");
  await s.row("rock").click({ modifiers: ["Shift"] });
  await s.row("hero/run_2").click({ modifiers: ["Control"] });
  await s.shows("[aria-selected=true] p", "run_1", "run_3", "rock");
  await s.field("Pivot at top right").click();
  for (const meta of [frames[0], frames[2], "art/rock.tga.toml"]) await s.holds(meta, "pivot = [1.0, 0.0]\n");
  assert.equal(s.read(frames[1]), undefined);

  await s.press("Escape");
  const { x, y, width, height } = (await s.page.locator("#sheet").boundingBox()) ?? assert.fail();
  await s.page.keyboard.down("Shift");
  await s.page.mouse.move(x + 2, y + height - 2);
  await s.page.mouse.down();
  await s.page.mouse.move(x + width - 2, y + 2, { steps: 2 });
  await s.page.mouse.up();
  await s.page.keyboard.up("Shift");
  await s.shows("[aria-selected=true] p", "hero", "run_1", "run_2", "run_3");
});
