// Prints what the page's main thread spends on each action, with 50,000 image files.
// It is no part of the tests, and needs Chromium.

import { tga } from "./art.js";
import { scenario } from "./harness.js";

const files = Object.fromEntries(Array.from({ length: 50_000 }, (_, n) => [
  `art/unit${Math.floor(n / 100)}/move${Math.floor(n / 10) % 10}_${n % 10}.tga`,
  tga(8 + (n * 7) % 23, 8 + (n * 11) % 19, [n % 256, n >> 8, 160, 255]),
]));

scenario("50,000 sprites", { files }, async (s) => {
  const { page } = s;
  await page.setViewportSize({ width: 1440, height: 900 });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spentMs = async () => 1000 * ((await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);

  /**
   * @param {string} action
   * @param {number} times
   * @param {(n: number) => Promise<unknown>} act
   */
  async function time(action, times, act) {
    const before = await spentMs();
    for (let n = 0; n < times; n++) {
      await act(n);
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
    }
    console.log(`${action}: ${(((await spentMs()) - before) / times).toFixed(0)} ms`);
  }

  await time("point at a sprite", 20, (n) => page.mouse.move(500 + 9 * n, 300 + 5 * n));
  await time("zoom", 10, () => page.mouse.wheel(0, -60));
  await page.mouse.down();
  await time("pan", 20, (n) => page.mouse.move(700 - 9 * n, 400 - 5 * n));
  await page.mouse.up();
  await page.mouse.move(100, 500);
  await time("scroll the list", 20, () => page.mouse.wheel(0, 9000));
  await s.press("0", "/");
  await time("type a letter of a search", 6, (n) => s.press("unit12"[n]));
  await s.press("Escape", "Escape");
  await time("choose the next sprite", 20, () => s.press("j"));
  await time("choose all", 1, () => s.press("Control+a"));
  await time("take in a rebuild", 1, async () => {
    s.write({ "art/new.tga": tga(8, 8, [0, 0, 0, 255]) });
    await page.locator("#sprite-count", { hasText: "50,001" }).waitFor();
  });
});
