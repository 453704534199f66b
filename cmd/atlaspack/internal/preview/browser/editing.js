import assert from "node:assert/strict";
import { eventually, green, red, scenario, tga } from "./harness.js";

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
  await s.drag("#stretch", -40, -20);
  assert.deepEqual((await s.find("#stretch-canvas", green)).slice(2), [width - 40, height - 20]);
  assert.deepEqual(await s.find("#stretch-canvas", red), corner);
});

scenario("the keyboard alone edits a sprite", { files: { "art/panel.tga": panel } }, async (s) => {
  await s.shows("#sprite-count", "1");
  await s.press("j", "v", "Shift+ArrowRight", "ArrowDown", "ArrowDown");
  await eventually(() => s.read(meta), "pivot = [0.5, 0.1]\n");
  await s.press("Tab", "Tab");
  await s.page.keyboard.type("0.75\n");
  await eventually(() => s.read(meta), "pivot = [0.5, 0.75]\n");
  await s.press("Tab", "Tab", "Enter", "ArrowRight");
  await eventually(() => s.read(meta), "pivot = [0.5, 0.75]\nborders = [7, 6, 6, 6]\n");
  await s.page.getByLabel("Clear the pivot").press("Enter");
  await s.page.getByLabel("Clear the borders").press("Enter");
  await eventually(() => s.read(meta), undefined);
});

scenario("an edit that cannot be saved says so and goes back", { files: { "art/panel.tga": panel } }, async (s) => {
  await s.choose("panel");
  s.write({ [meta]: "fps = [" });
  await s.page.getByLabel("Pivot at middle centre").click();
  await s.page.locator("#saved.failed", { hasText: meta }).waitFor();
  assert.equal(await s.page.getByLabel("Pivot x").inputValue(), "");
  assert.equal(s.read(meta), "fps = [");
});
