// Runs drawcalls.wasm with the page's query as its flags, and gives it buttons.
// window_js.go is the other end of the "press" and "showing" events.

/** @typedef {{scenes: string[], scene: string, about: string, modes: string[], mode: string, sprites: number, renderer: string}} Showing */

/** What wasm_exec.js defines. @type {any} */
const host = globalThis;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [canvas, messages] = [find("canvas"), find("#messages")];

/** @param {string} key */
const press = (key) => canvas.dispatchEvent(new CustomEvent("press", { detail: key }));

/**
 * @param {"a" | "button"} tag
 * @param {string} name
 * @param {string} current
 * @param {object} properties
 */
function choice(tag, name, current, properties) {
  return Object.assign(document.createElement(tag), { textContent: name, ariaCurrent: String(name === current) }, properties);
}

/** @param {Showing} showing */
function show({ scenes, scene, about, modes, mode, sprites, renderer }) {
  if (!find("#scenes").hasChildNodes()) {
    find("#scenes").append(...scenes.map((name) => choice("a", name, scene, { href: `?scene=${name}` })));
    find("#modes").append(...modes.map((name, i) => choice("button", name, mode, { onclick: () => press(String(i + 1)) })));
  }
  for (const button of find("#modes").children) button.ariaCurrent = String(button.textContent === mode);
  find("#sprites").textContent = `N = ${sprites.toLocaleString("en")}`;
  find("#about").textContent = `${scene}: ${about}. Drawn by ${renderer}.`;
  find("#controls").style.visibility = "visible";
  messages.textContent = "";
}

function countFrames(since = performance.now(), frames = 0) {
  requestAnimationFrame((now) => {
    if (now - since < 500) {
      countFrames(since, frames + 1);
      return;
    }
    find("#rate").textContent = `Frames a second: ${((1000 * (frames + 1)) / (now - since)).toFixed(0)}`;
    countFrames(now);
  });
}

/** Puts what the program prints on the page. */
function showOutput() {
  const decoder = new TextDecoder();
  let printed = "";
  host.fs.writeSync = (/** @type {number} */ fd, /** @type {Uint8Array} */ bytes) => {
    printed += decoder.decode(bytes, { stream: true });
    messages.textContent = printed;
    return bytes.length;
  };
}

canvas.addEventListener("showing", (event) => show(/** @type {CustomEvent<Showing>} */ (event).detail));
canvas.addEventListener("webglcontextlost", () => {
  messages.textContent = "The browser has lost the WebGL context. The demo goes on when it is restored.";
});
find("#fewer").onclick = () => press("ArrowDown");
find("#more").onclick = () => press("ArrowUp");
addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || pressesButton || !/^([123 ]|ArrowUp|ArrowDown)$/.test(event.key)) return;
  event.preventDefault();
  press(event.key);
});
countFrames();
showOutput();

try {
  const flags = [...new URLSearchParams(location.search)].filter(([name]) => /^(scene|mode|sprites|frames|atlas|screenshot|profile)$/.test(name));
  const go = Object.assign(new host.Go(), { argv: ["drawcalls", ...flags.map(([name, value]) => `--${name}=${value}`)] });
  const response = await fetch("drawcalls.wasm");
  if (!response.ok) throw new Error(`drawcalls.wasm: ${response.status} ${response.statusText}`);
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  await go.run(instance);
} catch (error) {
  messages.textContent = `The demo could not start: ${error}`;
}
