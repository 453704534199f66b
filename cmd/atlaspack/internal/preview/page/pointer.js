// The mouse, pen and arrow keys on the pages.

import { canvas as sheet, currentView, pan, sourceCanvas, zoomBy, zoomOn } from "./camera.js";
import { choose, chooseMany, toggle } from "./choice.js";
import { adds, arrows, pointOn, wheelFactor } from "./dom.js";
import { overlaps, placeOf, placesOf, spanning } from "./model.js";
import { unproject } from "./paint.js";
import { state, update } from "./state.js";

/** @import {Point, Rect} from "./model.js" */

/** How far a press may wander and still be a click, in CSS pixels. */
const clickSlack = 4;
const keyPan = 60;

/** @type {{at: Point, dragging: boolean, sweeps: boolean} | undefined} */
let pressed;

/** @param {Point} at On the canvas. */
function spriteAt(at) {
  const point = unproject(currentView(), at);
  for (const page of state.atlas?.pages ?? []) {
    const [x, y] = [point[0] - page.at[0], point[1] - page.at[1]];
    if (x < 0 || y < 0 || x >= page.size[0] || y >= page.size[1]) continue;
    const twins = page.places.findLast(({ rect: r }) => x >= r[0] && y >= r[1] && x < r[0] + r[2] && y < r[1] + r[3])?.sprite.twins;
    return twins?.find((twin) => state.found?.has(twin)) ?? twins?.[0];
  }
  return undefined;
}

/** @param {Rect} area Of the arranged pages. */
function chooseWithin(area) {
  const swept = state.atlas?.sprites.filter((sprite) => (state.found?.has(sprite) ?? true) && placesOf(sprite).some((place) => overlaps(place, area)));
  chooseMany([...state.chosen, ...(swept ?? [])]);
}

for (const canvas of [sheet, sourceCanvas]) {
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    pressed = { at: pointOn(event, canvas), dragging: event.button === 1, sweeps: adds(event) };
  });

  canvas.addEventListener("pointermove", (event) => {
    const at = pointOn(event, canvas);
    if (!pressed) {
      update({ hovered: spriteAt(at) });
      return;
    }
    const [dx, dy] = [at[0] - pressed.at[0], at[1] - pressed.at[1]];
    pressed.dragging ||= Math.hypot(dx, dy) >= clickSlack * devicePixelRatio;
    if (pressed.dragging && pressed.sweeps) {
      update({ marquee: spanning(unproject(currentView(), pressed.at), unproject(currentView(), at)) });
    } else if (pressed.dragging) {
      pressed.at = at;
      canvas.classList.add("panning");
      pan([dx, dy]);
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    if (state.marquee) chooseWithin(state.marquee);
    if (!pressed || pressed.dragging) return;
    const sprite = spriteAt(pointOn(event, canvas));
    if (!pressed.sweeps) choose(sprite);
    else if (sprite) toggle(sprite);
  });

  canvas.addEventListener("lostpointercapture", () => {
    pressed = undefined;
    canvas.classList.remove("panning");
    update({ marquee: undefined });
  });

  canvas.addEventListener("pointerleave", () => update({ hovered: undefined }));

  canvas.addEventListener("dblclick", () => state.sprite && zoomOn(placeOf(state.sprite)));

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomBy(wheelFactor(event), pointOn(event, canvas));
  }, { passive: false });
}

sheet.addEventListener("keydown", (event) => {
  const arrow = arrows[event.key];
  if (!arrow) return;
  event.preventDefault();
  const distance = -keyPan * devicePixelRatio * (event.shiftKey ? 5 : 1);
  pan([arrow[0] * distance, arrow[1] * distance]);
});
