// Hitboxes: drawn and dragged on the stage, and listed in the inspector.
// An edit is for the frame on show alone.

import { byId, element, pointOn } from "./dom.js";
import { canvas, canvasSize, setView, stage, view } from "./editor.js";
import { fill, onNumber, onText } from "./field.js";
import { makeMovable, place } from "./handle.js";
import { commit, marksOf, only, propose, set } from "./marks.js";
import { spanning } from "./model.js";
import { project, unproject } from "./paint.js";
import { canEdit, state, watch } from "./state.js";

/** @import {Box, Point} from "./model.js" */
/** @import {BoxEdit} from "./marks.js" */

/** More than this are drawn, but have no handles or fields. */
const mostEdited = 32;
const corners = { "top left": [0, 0], "top right": [1, 0], "bottom left": [0, 1], "bottom right": [1, 1] };

const boxes = () => (state.sprite ? marksOf(state.sprite).boxes : []);
const shown = () => (state.sprite ? [state.sprite] : []);

/**
 * Returns how the server knows a box.
 * @param {number} index
 * @returns {BoxEdit}
 */
function naming(index) {
  const { name } = boxes()[index];
  return { name, twin: boxes().slice(0, index).filter((box) => box.name === name).length };
}

/** Returns a name that other frames have and this one lacks, or else a new one. */
function freeName() {
  const elsewhere = state.animation?.sprites.flatMap((frame) => marksOf(frame).boxes.map(({ name }) => name)) ?? [];
  const taken = new Set(boxes().map(({ name }) => name));
  const numbered = Array.from({ length: taken.size + 1 }, (_, n) => `box${n + 1}`);
  return [...elsewhere, "hit", "hurt", ...numbered].find((name) => !taken.has(name)) ?? "";
}

/**
 * Returns the handles of the box that has an index: its body, then its corners.
 * @param {number} index
 */
function makeHandles(index) {
  const rect = () => boxes()[index].rect;
  const body = element("button", { className: "handle box" });
  makeMovable(body, {
    view,
    at: () => [rect()[0], rect()[1]],
    move: (to) => propose("box", { ...naming(index), rect: [...to.map(Math.round), null, null] }, shown()),
    finish: commit,
  });
  const grips = Object.entries(corners).map(([name, [x, y]]) => {
    const grip = element("button", { className: `handle grip ${x === y ? "falling" : "rising"}`, tabIndex: -1, title: `Drag the ${name} corner` });
    /** @type {Point} */
    let opposite = [0, 0];
    const hold = () => (opposite = [rect()[0] + (1 - x) * rect()[2], rect()[1] + (1 - y) * rect()[3]]);
    grip.addEventListener("pointerdown", hold);
    grip.addEventListener("keydown", hold);
    makeMovable(grip, {
      view,
      at: () => [rect()[0] + x * rect()[2], rect()[1] + y * rect()[3]],
      move: (to) => propose("box", { ...naming(index), rect: spanning(opposite, to.map(Math.round)) }, shown()),
      finish: commit,
    });
    return grip;
  });
  return element("div", {}, body, ...grips);
}

/** @param {number} index */
function makeRow(index) {
  const name = element("input", { ariaLabel: "Box name", className: "name", spellcheck: false });
  onText(name, (rename) => set("box", { ...naming(index), rename }, shown()));
  const numbers = ["x", "y", "width", "height"].map((label, i) => {
    const field = element("input", { ariaLabel: `Box ${label}`, title: label });
    onNumber(field, (n) => set("box", { ...naming(index), rect: only(4, i, Math.round(n)) }, shown()));
    return field;
  });
  const copy = () => set("box", { ...naming(index), rect: boxes()[index].rect }, state.chosen.size > 1 ? state.chosen : state.animation?.sprites);
  const remove = () => set("box", { ...naming(index), remove: true }, shown());
  return element("div", { className: "fields" }, name, ...numbers,
    element("button", { className: "quiet copy", title: "Copy to every chosen sprite, or to every frame", ariaLabel: "Copy the box to all", onclick: copy }, "All"),
    element("button", { className: "quiet", title: "Remove", ariaLabel: "Remove the box", onclick: remove }, "×"));
}

/**
 * Gives a parent one child for each box, keeping those that it has, since one may be in use.
 * @param {HTMLElement} parent
 * @param {(index: number) => HTMLElement} make
 * @param {(parts: HTMLElement[], box: Box) => void} show
 */
function forEachBox(parent, make, show) {
  const edited = boxes().slice(0, mostEdited);
  while (parent.children.length > edited.length) parent.lastChild?.remove();
  edited.forEach((box, i) => show(/** @type {HTMLElement[]} */ ([...(parent.children[i] ?? parent.appendChild(make(i))).children]), box));
}

stage.addEventListener("draw", () => {
  byId("box-handles").hidden = !canEdit();
  forEachBox(byId("box-handles"), makeHandles, ([body, ...grips], { name, rect }) => {
    const [, , width, height] = project(view(), rect).map((n) => `${n / devicePixelRatio}px`);
    body.ariaLabel = `Box ${name}`;
    Object.assign(body.style, { width, height });
    place(body, view(), rect);
    Object.values(corners).forEach(([x, y], i) => place(grips[i], view(), [rect[0] + x * rect[2], rect[1] + y * rect[3]]));
  });
});

watch(["sprite", "chosen", "marks"], () => {
  byId("boxes-note").textContent = boxes().length > 0 ? "x, y, width, height in source pixels" : "";
  byId("box-list").classList.toggle("alone", state.chosen.size < 2 && !state.animation);
  forEachBox(byId("box-list"), makeRow, (fields, { name, rect }) => {
    [name, ...rect].forEach((value, i) => fill(/** @type {HTMLInputElement} */ (fields[i]), value));
  });
});

byId("add-box").onclick = () => {
  if (!state.sprite) return;
  const scale = canvasSize()[0] / state.sprite.size[0];
  set("box", { name: freeName(), twin: 0, rect: state.sprite.kept.map((n) => Math.round(n * scale)) }, shown());
};

// On the large stage a drag draws a box. With the middle or right button it pans.
canvas.onpointerdown = (down) => {
  if (state.view !== "sprite") return;
  const [began, name] = [view(), freeName()];
  const pixelAt = (/** @type {PointerEvent} */ event) => unproject(began, pointOn(event, canvas)).map(Math.round);
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (event) => {
    if (down.button === 0 && canEdit()) {
      const rect = spanning(pixelAt(down), pixelAt(event));
      if (rect[2] > 0 && rect[3] > 0) propose("box", { name, twin: 0, rect }, shown());
    } else {
      const [from, to] = [pointOn(down, canvas), pointOn(event, canvas)];
      setView({ zoom: began.zoom, origin: [began.origin[0] + to[0] - from[0], began.origin[1] + to[1] - from[1]] });
    }
  };
};
canvas.addEventListener("contextmenu", (event) => state.view === "sprite" && event.preventDefault());
canvas.addEventListener("lostpointercapture", () => {
  canvas.onpointermove = null;
  commit();
});
