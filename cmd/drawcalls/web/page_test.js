// Uses the page as a visitor would. It runs under inchromium in the page's
// folder, and returns the scenes that it saw drawn.

const patienceMs = 120_000;
const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { width: 1320, height: 900 }));

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (frame.contentDocument?.querySelector(selector));
/** @param {string} selector */
const text = (selector) => find(selector).textContent ?? "";
const context = () => /** @type {WebGL2RenderingContext} */ (/** @type {HTMLCanvasElement} */ (find("canvas")).getContext("webgl2"));

/** Polls just after the demo's own callback, while its frame can still be read. @type {(what: string, holds: () => boolean) => Promise<void>} */
async function until(what, holds) {
  for (const deadline = Date.now() + patienceMs; ; ) {
    await new Promise((resolve) => setTimeout(resolve));
    if (await new Promise((resolve) => frame.contentWindow?.requestAnimationFrame(() => resolve(holds())))) return;
    if (Date.now() > deadline) throw new Error(`never saw ${what}; the page says: ${text("#messages")}`);
  }
}

/** @param {string} query */
async function open(query) {
  await new Promise((onload) => Object.assign(frame, { onload, src: `./${query}` }));
  await until(query, () => text("#messages") !== "Loading…");
}

/** Looks at the left of the canvas, away from the overlay. */
function hasAPicture() {
  const [gl, pixels] = [context(), new Uint8Array(4 * 880 * 720)];
  gl.readPixels(0, 0, 880, 720, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return new Set(new Uint32Array(pixels.buffer)).size > 100;
}

export default async function main() {
  await open("?scene=none");
  await until("the error", () => text("#messages").includes('unknown scene "none"'));

  await open("?sprites=20&frames=2");
  await until("the table", () => /^naive +20 +20 .*^atlas +20 +1 /ms.test(text("#messages")));

  await open("?sprites=20");
  find("#more").click();
  find("#modes button").click();
  const changed = () => text("#sprites") === "N = 40" && text("#modes [aria-current=true]") === "naive";
  await until("twice the sprites, in another mode", changed);

  const saboteur = context().getExtension("WEBGL_lose_context");
  saboteur?.loseContext();
  await until("word of the lost context", () => text("#messages").includes("lost"));
  saboteur?.restoreContext();
  await until("the scene again", () => text("#messages") === "" && changed() && hasAPicture());

  const scenes = [...find("#scenes").children].map((link) => link.textContent);
  for (const scene of scenes) {
    await open(`?scene=${scene}&sprites=200`);
    if (text("#messages")) throw new Error(`${scene}: ${text("#messages")}`);
    await until(`a picture of ${scene}`, hasAPicture);
  }
  return scenes.join(" ");
}
