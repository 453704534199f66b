// usage: node assetpack.js ART OUTPUT
// AssetPack packs folders below its entry, so ART must be alone in its parent.
import { basename, dirname } from "node:path";
import { AssetPack } from "@assetpack/core";
import { texturePacker } from "@assetpack/core/texture-packer";

const [art, output] = process.argv.slice(2);
await new AssetPack({
  entry: dirname(art),
  output,
  cache: false,
  logLevel: "error",
  assetSettings: [{ files: [basename(art)], metaData: { tps: true } }],
  pipes: [
    texturePacker({
      texturePacker: { padding: 2, allowTrim: true, allowRotation: false },
      resolutionOptions: { resolutions: { default: 1 }, maximumTextureSize: 4096 },
    }),
  ],
}).run();
