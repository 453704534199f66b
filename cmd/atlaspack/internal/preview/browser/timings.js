// Prints how long the preview takes with 500, 5,000 and 50,000 image files, or with the
// numbers given as arguments. It is no part of the tests, and needs Chromium.

import { setTimeout as sleep } from "node:timers/promises";
import { tga } from "./art.js";
import { scenario } from "./harness.js";

/** @import {Page} from "playwright-core" */

const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [500, 5000, 50_000];

const pathOf = (/** @type {number} */ n) => `art/unit${Math.floor(n / 100)}/move${Math.floor(n / 10) % 10}_${n % 10}.tga`;
const pictureOf = (/** @type {number} */ n, blue = 160) => tga(8 + (n * 7) % 23, 8 + (n * 11) % 19, [n % 256, n >> 8, blue, 255]);

/**
 * Prints the median wait from an action to the first frame that shows the build which follows it.
 * @param {Page} page
 * @param {string} action
 * @param {number} times
 * @param {(n: number) => unknown} act
 */
async function timeSave(page, action, times, act) {
  const waits = [];
  for (let n = 0; n < times; n++) {
    await sleep(300);
    await page.locator("#status:not([data-kind=building])").waitFor();
    const next = await page.evaluateHandle(async (module) => {
      const { watch } = await import(new URL(module, location.href).href);
      return { shown: new Promise((done) => watch(["revision"], () => requestAnimationFrame(() => setTimeout(() => done(Date.now()))))) };
    }, "state.js");
    const began = Date.now();
    await act(n);
    waits.push((await next.evaluate(({ shown }) => shown)) - began);
  }
  console.log(`${action}: ${waits.sort((a, b) => a - b)[times >> 1]} ms to the new picture`);
}

/**
 * Prints the mean CPU time of the page's main thread for an action, with its drawing.
 * @param {Page} page
 * @param {string} action
 * @param {number} times
 * @param {(n: number) => unknown} act
 */
async function timeThread(page, action, times, act) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spentMs = async () => 1000 * ((await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  const before = await spentMs();
  for (let n = 0; n < times; n++) {
    await act(n);
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  }
  console.log(`${action}: ${(((await spentMs()) - before) / times).toFixed(0)} ms of the main thread`);
  await session.detach();
}

for (const count of counts) {
  const files = Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), pictureOf(n)]));
  scenario(`${count} sprites`, { files }, async (s) => {
    const { page } = s;
    await page.setViewportSize({ width: 1440, height: 900 });
    await timeThread(page, "point at a sprite", 20, (n) => page.mouse.move(500 + 9 * n, 300 + 5 * n));
    await timeThread(page, "zoom", 10, () => page.mouse.wheel(0, -60));
    await page.mouse.down();
    await timeThread(page, "pan", 20, (n) => page.mouse.move(700 - 9 * n, 400 - 5 * n));
    await page.mouse.up();
    await page.mouse.move(100, 500);
    await timeThread(page, "scroll the list", 20, () => page.mouse.wheel(0, 9000));
    await s.press("0", "/");
    await timeThread(page, "type a letter of a search", 6, (n) => s.press("unit12"[n]));
    await s.press("Escape", "Escape");
    await timeThread(page, "choose the next sprite", 20, () => s.press("j"));

    /** @param {number} n */
    const setPivot = (n) => page.locator("#anchors button").nth(n).dispatchEvent("click");
    await timeSave(page, "repaint a sprite", 5, (n) => s.write({ [pathOf(0)]: pictureOf(0, n) }));
    await timeSave(page, "add a sprite", 3, (n) => s.write({ [`art/new${"abc"[n]}.tga`]: pictureOf(n, 0) }));
    await timeSave(page, "set a pivot", 5, setPivot);
    await timeThread(page, "choose all", 1, () => s.press("Control+a"));
    await timeSave(page, "set every pivot", 1, () => setPivot(7));
    await timeSave(page, "change every pivot", 1, () => setPivot(8));
    await timeSave(page, "undo the change", 1, () => s.press("Control+z"));
    await timeSave(page, "undo the setting", 1, () => s.press("Control+z"));
  });
}
