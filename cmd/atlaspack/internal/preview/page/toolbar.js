// The bar across the top, and the tools above the pages.

import { camera, canvas, currentView, fitPages, stepZoom, zoomTo } from "./camera.js";
import { chooseAtlas } from "./choice.js";
import { all, byId, press } from "./dom.js";
import { setView, zoomStage } from "./editor.js";
import * as format from "./format.js";
import { showsPages, state, update, watch } from "./state.js";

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

/** @param {1 | -1} direction */
export function zoom(direction) {
  if (state.view === "sprite") zoomStage(1.5 ** direction);
  else stepZoom(direction);
}

export function fitView() {
  if (state.view === "sprite") setView(undefined);
  else fitPages();
}

watch(["build"], () => {
  const atlases = state.build?.atlases ?? [];
  atlasMenu.hidden = atlases.length < 2;
  atlasMenu.replaceChildren(...atlases.map(({ name }) => new Option(name)));
  if (!state.build) byId("summary").textContent = "";
});

watch(["atlas", "map"], () => {
  if (!state.build || !state.atlas) return;
  const { sprites, pages, cost, companions } = state.atlas;
  atlasMenu.selectedIndex = state.build.atlases.indexOf(state.atlas);
  byId("summary").textContent = [
    `${format.count(sprites.length, "sprite")} on ${format.count(pages.length, "page")}`,
    `${format.percent(cost.covered, cost.area)} used`,
    `${format.bytes(cost.fileSize)} of files`,
    `${format.bytes(cost.videoMemory)} of video memory`,
  ].join(" · ");
  mapMenu.hidden = companions.length === 0;
  mapMenu.replaceChildren(new Option("Colour"), ...companions.map((suffix) => new Option(`Map ${suffix}`)));
  mapMenu.selectedIndex = state.map;
});

atlasMenu.onchange = () => state.build && chooseAtlas(state.build.atlases[atlasMenu.selectedIndex]);
mapMenu.onchange = () => update({ map: mapMenu.selectedIndex });

for (const key of /** @type {const} */ (["view", "list", "panel"])) {
  for (const button of all(`[data-${key}]`, HTMLButtonElement)) {
    button.onclick = () => update({ [key]: button.dataset[key] });
    watch([key], () => press(button, state[key] === button.dataset[key]));
  }
}

watch(["view"], () => {
  document.body.dataset.showing = state.view;
  byId("pages").hidden = !showsPages();
  for (const view of ["sprite", "costs"]) byId(view).hidden = state.view !== view;
});

watch(["panel"], () => {
  for (const panel of ["inspector", "settings"]) byId(panel).hidden = state.panel !== panel;
});

for (const key of /** @type {const} */ (["outlines", "gutters", "ghosts"])) {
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

byId("zoom-out").onclick = () => zoom(-1);
byId("zoom-in").onclick = () => zoom(1);
byId("zoom").onclick = () => zoomTo(1);
byId("fit").onclick = fitView;
camera.addEventListener("move", showZoom);
new ResizeObserver(showZoom).observe(canvas);
watch(["atlas"], showZoom);
