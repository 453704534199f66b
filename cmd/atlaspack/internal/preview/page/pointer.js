// The mouse, pen and arrow keys on the pages.

import { canvas, currentView, pan, zoomBy, zoomOn } from "./camera.js";
import { arrows, pointOn } from "./dom.js";
import { placeOf } from "./model.js";
import { unproject } from "./paint.js";
import { choose, state, update } from "./state.js";

/** @import {Point} from "./model.js" */

/** How far a press may wander and still be a click, in CSS pixels. */
const clickSlack = 4;
const keyPan = 60;

/** @type {{at: Point, panning: boolean} | undefined} */
let pressed;

/** @param {MouseEvent} event */
function spriteUnder(event) {
  const point = unproject(currentView(), pointOn(event, canvas));
  for (const page of state.atlas?.pages ?? []) {
    const [x, y] = [point[0] - page.at[0], point[1] - page.at[1]];
    if (x < 0 || y < 0 || x >= page.size[0] || y >= page.size[1]) continue;
    const twins = page.places.findLast(({ rect: r }) => x >= r[0] && y >= r[1] && x < r[0] + r[2] && y < r[1] + r[3])?.sprite.twins;
    return twins?.find((twin) => state.found?.has(twin)) ?? twins?.[0];
  }
  return undefined;
}

canvas.addEventListener("pointerdown", (event) => {
  if (event.button > 1) return;
  canvas.setPointerCapture(event.pointerId);
  pressed = { at: pointOn(event, canvas), panning: event.button === 1 };
});

canvas.addEventListener("pointermove", (event) => {
  if (!pressed) {
    update({ hovered: spriteUnder(event) });
    return;
  }
  const at = pointOn(event, canvas);
  const [dx, dy] = [at[0] - pressed.at[0], at[1] - pressed.at[1]];
  if (!pressed.panning && Math.hypot(dx, dy) < clickSlack * devicePixelRatio) return;
  pressed = { at, panning: true };
  canvas.classList.add("panning");
  pan([dx, dy]);
});

canvas.addEventListener("pointerup", (event) => {
  if (pressed && !pressed.panning) choose(spriteUnder(event));
});

canvas.addEventListener("lostpointercapture", () => {
  pressed = undefined;
  canvas.classList.remove("panning");
});

canvas.addEventListener("pointerleave", () => update({ hovered: undefined }));

canvas.addEventListener("dblclick", () => state.sprite && zoomOn(placeOf(state.sprite)));

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
  // A pinch arrives as a wheel with Ctrl held, in much smaller steps.
  const doublings = -pixels / (event.ctrlKey ? 60 : 200);
  zoomBy(2 ** Math.min(Math.max(doublings, -1), 1), pointOn(event, canvas));
}, { passive: false });

canvas.addEventListener("keydown", (event) => {
  const arrow = arrows[event.key];
  if (!arrow) return;
  event.preventDefault();
  const distance = -keyPan * devicePixelRatio * (event.shiftKey ? 5 : 1);
  pan([arrow[0] * distance, arrow[1] * distance]);
});
