// Text fields whose values are saved on Enter, or on leaving them.

import { refuse } from "./history.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/**
 * Reports whether an element holds text that is typed and not yet entered.
 * @param {EventTarget | null} target
 */
export function isTyping(target) {
  return target instanceof HTMLElement && "typing" in target.dataset;
}

/**
 * Shows a value, unless that would wipe out what is being typed.
 * @param {Field} field
 * @param {string | number | null | undefined} value
 */
export function fill(field, value) {
  const text = typeof value === "number" ? String(Number(value.toFixed(4))) : (value ?? "");
  field.dataset.shown = text;
  if (!isTyping(field) && field.value !== text) field.value = text;
}

/**
 * @param {Field} field
 * @param {(text: string) => void} enter
 */
export function onText(field, enter) {
  const finish = (/** @type {boolean} */ wanted) => {
    if (!isTyping(field)) return;
    delete field.dataset.typing;
    if (wanted) enter(field.value.trim());
    else fill(field, field.dataset.shown);
  };
  field.oninput = () => (field.dataset.typing = "");
  field.onblur = () => finish(true);
  field.onkeydown = (event) => {
    if (event.key === "Enter" && field instanceof HTMLInputElement) finish(true);
    if (event.key === "Escape" && isTyping(field)) {
      event.stopPropagation();
      finish(false);
    }
  };
}

/**
 * Takes a decimal comma as well as a point, which a field of type "number" does
 * only in some languages.
 * @param {HTMLInputElement} field
 * @param {(n: number) => void} enter
 */
export function onNumber(field, enter) {
  field.inputMode = "decimal";
  onText(field, (text) => {
    const n = Number(text.replace(",", "."));
    if (text !== "" && Number.isFinite(n)) {
      enter(n);
      return;
    }
    if (text !== "") refuse(text, `"${text}" is not a number`);
    fill(field, field.dataset.shown);
  });
}

/**
 * Shows the value that all the items have, or that they differ.
 * @template T
 * @param {HTMLInputElement} field
 * @param {T[]} items
 * @param {(item: T) => number | undefined} valueOf
 */
export function fillCommon(field, items, valueOf) {
  const first = items.length > 0 ? valueOf(items[0]) : undefined;
  const mixed = items.some((item) => valueOf(item) !== first);
  field.placeholder = mixed ? "mixed" : "";
  fill(field, mixed ? undefined : first);
}
