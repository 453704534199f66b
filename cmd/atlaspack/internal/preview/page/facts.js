// The inspector's heading and its list of facts.

import { choose } from "./choice.js";
import { byId, element, linkButton } from "./dom.js";
import * as format from "./format.js";
import { areaOf, drawnArea, flipX, flipY, memoryOf, sum, transpose } from "./model.js";
import { comparedTexture, decibels } from "./quality.js";
import { canEdit, state, watch } from "./state.js";

/** @import {Rect, Sprite} from "./model.js" */

const mostTwins = 3;

/** @param {Rect} rect */
function placed(rect) {
  return `${format.size(rect)} at ${rect[0]}, ${rect[1]}`;
}

/** @param {Sprite} sprite */
function placeFact(sprite) {
  const { parts, kept } = sprite;
  const [{ page, rect, area, orientation }] = parts;
  if (parts.length > 1) {
    const pages = [...new Set(parts.map((part) => part.page))];
    const drawn = format.percent(drawnArea(sprite), areaOf(kept));
    return `${parts.length} parts on page ${pages.join(", ")}, drawing ${drawn} of the trimmed size`;
  }
  const turns = { 0: "", [transpose | flipY]: ", turned clockwise", [transpose | flipX]: ", turned counter-clockwise", [flipX | flipY]: ", upside down" };
  return `Page ${page} at ${rect[0]}, ${rect[1]}${turns[orientation] ?? ", mirrored"}${areaOf(rect) < areaOf(area) ? ", stretched" : ""}`;
}

/**
 * Returns each fact's name and lines. One without lines is left out.
 * @param {Sprite} sprite
 * @returns {Record<string, (Node | string)[]>}
 */
function factsOf(sprite) {
  const { size, kept, atlas } = sprite;
  const saved = size[0] * size[1] - kept[2] * kept[3];
  const twins = sprite.twins.filter((twin) => twin !== sprite);
  const texture = comparedTexture();
  const loss = texture?.losses?.find((each) => each.sprite === sprite.name);
  return {
    Size: [format.size(size) + (atlas.scale === 1 ? "" : ` at scale ${atlas.scale}`)],
    Trim: [saved > 0 ? `${placed(kept)}, saving ${format.percent(saved, size[0] * size[1])}` : "None"],
    Place: [placeFact(sprite)],
    Memory: [format.bytes(memoryOf(sprite)) + (twins.length > 0 ? ", shared" : "")],
    Duplicates: [
      ...twins.slice(0, mostTwins).map((twin) => linkButton(twin.name, () => choose(twin))),
      ...(twins.length > mostTwins ? [`and ${twins.length - mostTwins} more`] : []),
    ],
    Quality: texture && loss ? [`${decibels(loss.decibels)} in ${texture.texture}`] : [],
    ID: sprite.id ? [sprite.id] : [],
  };
}

/** Says how far an edit reaches, if that is beyond the sprite on show. */
function reach() {
  const { sprite, chosen } = state;
  if (state.status?.readOnly) return "This atlas is already built. To edit it, open its art or its project, or make art of it with \"atlaspack unpack\".";
  if (chosen.size > 1) {
    const memory = sum(new Set([...chosen].map(({ twins }) => twins[0])), memoryOf);
    return `Editing ${format.count(chosen.size, "sprite")} together · ${format.bytes(memory)}`;
  }
  const sharing = sum(sprite?.atlas.sprites ?? [], ({ source }) => Number(source === sprite?.source));
  return sharing > 1 ? `All ${sharing.toLocaleString("en")} sprites of this file share a pivot, borders and trimming.` : "";
}

watch(["opened", "lost"], () => {
  for (const fields of document.querySelectorAll("fieldset")) fields.disabled = !canEdit();
});

watch(["chosen"], () => {
  byId("reach").textContent = reach();
});

watch(["sprite", "texture"], () => {
  const { sprite } = state;
  byId("chosen").hidden = !sprite;
  byId("nothing-chosen").hidden = Boolean(sprite);
  byId("large-stage").hidden = !sprite;
  byId("no-sprite").hidden = Boolean(sprite);
  if (!sprite) return;
  byId("name").textContent = sprite.name;
  byId("source").textContent = format.withShortPaths(sprite.source ?? "");
  const facts = Object.entries(factsOf(sprite)).filter(([, lines]) => lines.length > 0);
  byId("facts").replaceChildren(...facts.flatMap(([name, lines]) => [
    element("dt", {}, name),
    element("dd", {}, ...lines.map((line) => element("span", {}, line))),
  ]));
});
