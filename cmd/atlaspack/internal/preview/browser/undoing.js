import assert from "node:assert/strict";
import { aseprite, blue, green, ninePatch, red, tga } from "./art.js";
import { scenario } from "./harness.js";

const meta = "art/panel.tga.toml";
const panel = tga(20, 20, green);

scenario("undoing a drag of what a rule, nine-patch or slice gave leaves no meta file", {
  files: {
    "art/panel.tga": panel, "art/frame.9.png": ninePatch, "art/hero.aseprite": aseprite([red, green, blue, red]),
    "atlaspack.toml": 'source = "art"\n[[rule]]\nmatch = "panel"\npivot = [0.5, 0.5]\n',
  },
  args: ".",
}, async (s) => {
  for (const [sprite, note, handle, file, saved] of [
    ["panel", "#pivot-note:has-text('from a rule')", "#pivot", meta, "pivot = [0.5, 1.0]\n"],
    ["frame", "#borders-note:has-text('from the image')", "[aria-label='Bottom border']", "art/frame.9.png.toml", "borders = [5, 5, 5, 0]\n"],
    ["hero/2", "#pivot-note:has-text('from the image')", "#pivot", "art/hero.aseprite.toml", "pivot = [0.25, 1.0]\n"],
  ]) {
    await s.choose(sprite);
    await s.page.locator(note).waitFor();
    await s.drag(handle, 0, 200);
    await s.holds(file, saved);
    await s.press("Control+z");
    await s.holds(file, undefined);
  }
  for (const [frame, x] of ["0", "0.125", "0.25", "0.375"].entries()) {
    await s.choose(`hero/${frame}`);
    await s.reads("Pivot x", x);
  }
});

scenario("undo leaves a later change of the same key, and works around one of another", { files: { "art/panel.tga": panel } }, async (s) => {
  await s.choose("panel");
  await s.enter("Pivot x", "0.5");
  await s.holds(meta, "pivot = [0.5, 0.0]\n");
  s.write({ [meta]: "pivot = [0.1, 0.2]\n" });
  await s.press("Control+z");
  await s.says(/^Not undone: .*panel.tga.toml: it has been changed since/);
  assert.equal(s.read(meta), "pivot = [0.1, 0.2]\n");

  await s.enter("Pivot x", "0.75");
  await s.holds(meta, "pivot = [0.75, 0.2]\n");
  const other = await s.newTab();
  await other.choose("panel");
  await other.page.locator("#trim").uncheck();
  await s.holds(meta, "pivot = [0.75, 0.2]\ntrim = false\n");
  await s.page.locator("#undo").click();
  await s.holds(meta, "pivot = [0.1, 0.2]\ntrim = false\n");

  await s.page.locator("#trim").check();
  await s.holds(meta, "pivot = [0.1, 0.2]\ntrim = true\n");
  await other.page.locator("#undo").click();
  await other.says(/^Not undone/);
  assert.equal(s.read(meta), "pivot = [0.1, 0.2]\ntrim = true\n");
});

scenario("Ctrl+Z in a field that was entered restores the file, and redo brings it back", {
  files: { "art/panel.tga": panel, [meta]: "borders = [ 7,7, 7,7 ] # odd" }, args: "art --scale 0.5",
}, async (s) => {
  await s.choose("panel");
  await s.enter("Left inset", "2");
  await s.holds(meta, "borders = [2, 7, 7, 7] # odd");
  await s.press("Control+z");
  await s.holds(meta, "borders = [ 7,7, 7,7 ] # odd");
  await s.reads("Left inset", "7");
  for (const redo of ["Control+Shift+z", "Control+y"]) {
    await s.press(redo);
    await s.holds(meta, "borders = [2, 7, 7, 7] # odd");
    await s.press("Control+z");
    await s.holds(meta, "borders = [ 7,7, 7,7 ] # odd");
  }
});

scenario("undo after a failed save changes nothing", { files: { "art/panel.tga": panel, "art/rock.tga": tga(9, 9, red) } }, async (s) => {
  await s.choose("rock");
  await s.enter("Pivot x", "0.5");
  await s.choose("panel");
  s.write({ [meta]: "fps = [" });
  await s.enter("Pivot x", "0.5");
  await s.says(/^Not saved/);
  await s.press("Control+z");
  await s.says(/^Nothing to undo/);
  assert.equal(s.read("art/rock.tga.toml"), "pivot = [0.5, 0.0]\n");
  assert.equal(s.read(meta), "fps = [");
});
