// The Quality view: what each texture saves and loses, around the two sheets that compare it with the source.

import { zoomOn } from "./camera.js";
import { choose } from "./choice.js";
import { all, byId, element, oncePerFrame, press } from "./dom.js";
import * as format from "./format.js";
import { save } from "./history.js";
import { placeOf } from "./model.js";
import { thumbnail } from "./paint.js";
import { canEdit, state, update, watch } from "./state.js";

/** @import {Sprite} from "./model.js" */

const mostListed = 24;

/** Returns the texture that the user chose, or else the first that loses something. */
export function comparedTexture() {
  const textures = state.atlas?.textures ?? [];
  return textures.find(({ texture }) => texture === state.texture) ?? textures.find(({ losses }) => losses) ?? textures.at(0);
}

/** @param {number} ratio */
export function decibels(ratio) {
  return `${ratio.toFixed(1)} dB`;
}

/**
 * @param {Sprite} sprite
 * @param {number} ratio
 */
function sufferer(sprite, ratio) {
  const onclick = () => {
    choose(sprite);
    zoomOn(placeOf(sprite));
  };
  const button = element("button", { title: sprite.name, onclick }, thumbnail(sprite, 48), decibels(ratio));
  press(button, sprite === state.sprite);
  return button;
}

function layOut() {
  const texture = state.view === "quality" ? comparedTexture() : undefined;
  for (const part of all(".compared", HTMLElement)) part.hidden = !texture;
  byId("try-textures").hidden = state.view !== "quality" || Boolean(texture) || !canEdit();
}

function describe() {
  const { atlas } = state;
  const texture = comparedTexture();
  if (state.view !== "quality" || !atlas || !texture) return;
  byId("textures").replaceChildren(...atlas.textures.map(({ texture: name }) => {
    const button = element("button", { onclick: () => update({ texture: name }) }, name);
    press(button, name === texture.texture);
    return button;
  }));
  byId("source-size").textContent = `about ${format.bytes(texture.png_bytes)} as PNG`;
  byId("result-size").textContent = [
    format.bytes(texture.bytes), texture.losses ? decibels(texture.decibels ?? 0) : "exact", `${format.bytes(texture.video_memory)} of video memory`,
  ].join(" · ");
  const losses = texture.losses?.slice(0, mostListed) ?? [];
  byId("losses-title").textContent = losses.length > 0 ? "Sprites that suffered most. Fewer decibels is worse." : "No sprite lost anything.";
  byId("losses").replaceChildren(...losses.flatMap((loss) => {
    const sprite = atlas.byName.get(loss.sprite);
    return sprite ? sufferer(sprite, loss.decibels) : [];
  }));
}

for (const button of all("[data-texture]", HTMLButtonElement)) {
  button.onclick = () => save("set", { key: "texture", values: [button.dataset.texture] }, "texture");
}
watch(["view", "atlas", "lost"], layOut);
watch(["view", "atlas", "sprite", "texture", "pictures"], oncePerFrame(describe));
