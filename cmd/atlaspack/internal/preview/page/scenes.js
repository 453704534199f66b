// What each scene costs with all that it loads, and what it shares with the others.

import { element, linkButton } from "./dom.js";
import * as format from "./format.js";
import { sum } from "./model.js";

/** @import {Atlas, Scene} from "./model.js" */

const memoryOf = (/** @type {Atlas} */ { cost }) => cost.videoMemory;

/**
 * Returns the cells of each scene that loads some of the atlases, the costliest first.
 * @param {Scene[]} scenes
 * @param {Atlas[]} atlases
 * @param {(atlas: Atlas) => void} open
 */
export function sceneRows(scenes, atlases, open) {
  const byName = new Map(atlases.map((atlas) => [atlas.name, atlas]));
  const loading = scenes
    .map((scene) => ({ scene, loads: scene.bundles?.flatMap((name) => byName.get(name) ?? []) ?? [] }))
    .filter(({ loads }) => loads.length > 0)
    .sort((a, b) => b.scene.video_memory - a.scene.video_memory);
  /** @type {Map<Atlas, string[]>} */
  const users = new Map(atlases.map((atlas) => [atlas, []]));
  for (const { scene, loads } of loading) for (const atlas of loads) users.get(atlas)?.push(scene.name);

  return loading.map(({ scene, loads }) => {
    const others = (/** @type {Atlas} */ atlas) => users.get(atlas)?.filter((name) => name !== scene.name) ?? [];
    const shared = sum(loads.filter((atlas) => others(atlas).length > 0), memoryOf);
    const details = element("details", {}, element("summary", {}, split(scene.video_memory - shared, shared, loading[0].scene.video_memory)));
    details.addEventListener("toggle", () => {
      details.append(...loads.toSorted((a, b) => memoryOf(b) - memoryOf(a)).map((atlas) => element("p", { title: others(atlas).join("\n") },
        linkButton(format.bytes(memoryOf(atlas)), () => open(atlas)),
        others(atlas).length > 0 ? ` shared with ${format.some(others(atlas))}` : " of its own")));
    }, { once: true });
    return [scene.name, element("strong", {}, format.bytes(scene.video_memory)), format.bytes(sum(loads, ({ cost }) => cost.fileSize)), details];
  });
}

/**
 * Returns a bar of what a scene has to itself and what it shares, with the same in words.
 * @param {number} own
 * @param {number} shared
 * @param {number} most What fills the bar.
 */
function split(own, shared, most) {
  const parts = Object.entries({ own, shared }).map(([className, amount]) => {
    const part = element("span", { className });
    part.style.width = `${(100 * amount) / most}%`;
    return part;
  });
  const words = own === 0 ? "all shared" : shared === 0 ? "all its own" : `${format.bytes(shared)} shared`;
  return element("span", {}, element("span", { className: "bar split" }, ...parts), words);
}
