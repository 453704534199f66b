// The bar across the top, and the tools above the pages.

import { camera, canvas, currentView, fitPages, stepZoom, zoomTo } from "./camera.js";
import { all, byId, press } from "./dom.js";
import * as format from "./format.js";
import { chooseAtlas, state, update, watch } from "./state.js";

const atlasMenu = byId("atlas", HTMLSelectElement);
const mapMenu = byId("map", HTMLSelectElement);
const color = byId("color", HTMLInputElement);

export function nextBackground() {
  update({ background: { dark: "light", light: color.value }[state.background] ?? "dark" });
}

/** @param {1 | -1} direction */
export function stepAtlas(direction) {
  const atlases = state.build?.atlases ?? [];
  const next = atlases.at((atlasMenu.selectedIndex + direction) % atlases.length);
  if (next) chooseAtlas(next);
}

watch(["build"], () => {
  if (!state.build) return;
  const { title, atlases } = state.build;
  document.title = `${title} – atlaspack`;
  byId("title").textContent = title;
  atlasMenu.hidden = atlases.length < 2;
  atlasMenu.replaceChildren(...atlases.map(({ name }) => new Option(name)));
});

watch(["atlas", "map"], () => {
  if (!state.build || !state.atlas) return;
  const { sprites, pages, cost, companions } = state.atlas;
  atlasMenu.selectedIndex = state.build.atlases.indexOf(state.atlas);
  byId("summary").textContent = [
    `${format.count(sprites.length, "sprite")} on ${format.count(pages.length, "page")}`,
    `${format.percent(cost.covered, cost.area)} used`,
    `${format.bytes(cost.fileSize)} on disk`,
    `${format.bytes(cost.videoMemory)} of video memory`,
  ].join(" · ");
  mapMenu.hidden = companions.length === 0;
  mapMenu.replaceChildren(new Option("Colour"), ...companions.map((suffix) => new Option(`Map ${suffix}`)));
  mapMenu.selectedIndex = state.map;
});

atlasMenu.onchange = () => state.build && chooseAtlas(state.build.atlases[atlasMenu.selectedIndex]);
mapMenu.onchange = () => update({ map: mapMenu.selectedIndex });

for (const key of /** @type {const} */ (["view", "list"])) {
  for (const button of all(`[data-${key}]`, HTMLButtonElement)) {
    button.onclick = () => update({ [key]: button.dataset[key] });
    watch([key], () => press(button, state[key] === button.dataset[key]));
  }
}

watch(["view"], () => {
  for (const view of ["pages", "costs"]) byId(view).hidden = state.view !== view;
});

for (const key of /** @type {const} */ (["outlines", "gutters"])) {
  byId(key).onclick = () => update({ [key]: !state[key] });
  watch([key], () => press(byId(key), state[key]));
}

for (const button of all("[data-background]", HTMLButtonElement)) {
  button.onclick = () => update({ background: button.dataset.background });
  watch(["background"], () => press(button, button.classList.toggle("chosen", state.background === button.dataset.background)));
}

color.onclick = color.oninput = () => update({ background: color.value });
watch(["background"], () => {
  if (color.classList.toggle("chosen", state.background.startsWith("#"))) color.value = state.background;
});

watch(["hovered"], () => {
  byId("pointed").textContent = state.hovered?.name ?? "";
});

function showZoom() {
  byId("zoom").textContent = format.zoom(currentView().zoom);
}

byId("zoom-out").onclick = () => stepZoom(-1);
byId("zoom-in").onclick = () => stepZoom(1);
byId("zoom").onclick = () => zoomTo(1);
byId("fit").onclick = fitPages;
camera.addEventListener("move", showZoom);
new ResizeObserver(showZoom).observe(canvas);
watch(["atlas"], showZoom);
