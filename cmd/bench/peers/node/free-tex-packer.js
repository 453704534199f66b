// usage: node free-tex-packer.js ART OUTPUT
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packAsync } from "free-tex-packer-core";

const [art, output] = process.argv.slice(2);
const images = readdirSync(art, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".png"))
  .map((path) => ({ path, contents: readFileSync(join(art, path)) }));

const files = await packAsync(images, {
  textureName: "atlas",
  width: 4096,
  height: 4096,
  padding: 1, // on each side, so 2 between sprites
  allowTrim: true,
  allowRotation: false,
  detectIdentical: true,
});
for (const { name, buffer } of files) {
  writeFileSync(join(output, name), buffer);
}
