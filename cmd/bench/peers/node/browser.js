// Draws the bench scene of drawcalls in a page, with that program or with
// PixiJS, and times the frames of both with the same clock.
// Usage: inchromium browser.js WAY SPRITES FRAMES, where WAY is the URL of
// drawcalls.wasm or one of the keys of pixiWays.
/* global document, fetch, performance, requestAnimationFrame, URL, WebAssembly */

/** @typedef {typeof import("pixi.js")} Pixi */
/** @typedef {{x: number, y: number, angle: number, tint: number}} Pose */
/** @typedef {{stage: import("pixi.js").Container, place: (poses: Pose[], first: number) => void}} Scene */

const [width, height, regions, cell, shifts] = [1280, 720, 16, 32, 64];

/**
 * Times every animation callback from now on. After each it waits for the GPU,
 * off the clock, so that no frame is held up by the one before.
 */
function timeFrames() {
  /** @type {number[]} */
  const times = [];
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) =>
    request((now) => {
      const start = performance.now();
      draw(now);
      times.push(performance.now() - start);
      const gl = document.querySelector("canvas")?.getContext("webgl2");
      gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      if (gl?.isContextLost()) throw new Error("the context was lost, so the times would mean nothing");
    });
  return times;
}

/** @param {number} count */
function makePoses(count) {
  let state = 1;
  const random24 = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8;
  const upTo = (/** @type {number} */ most) => (random24() / 2 ** 24) * most;
  return Array.from({ length: count }, () => ({ x: upTo(width), y: upTo(height), angle: upTo(2 * Math.PI), tint: random24() }));
}

/** @param {Pixi} pixi */
function makeTextures(pixi) {
  const page = Object.assign(document.createElement("canvas"), { width: 4 * cell, height: 4 * cell });
  const pen = /** @type {CanvasRenderingContext2D} */ (page.getContext("2d"));
  const frames = Array.from({ length: regions }, (_, i) => new pixi.Rectangle((i % 4) * cell, (i >> 2) * cell, cell, cell));
  frames.forEach((frame, i) => {
    pen.fillStyle = `rgb(${Array(3).fill(255 - 8 * i)})`;
    pen.fillRect(frame.x, frame.y, cell, cell);
  });
  const { source } = pixi.Texture.from(page);
  return frames.map((frame) => new pixi.Texture({ source, frame }));
}

/** Each is given a texture for every sprite. @type {Record<string, (pixi: Pixi, textures: import("pixi.js").Texture[]) => Scene>} */
const pixiWays = {
  sprites(pixi, textures) {
    const stage = new pixi.Container();
    const sprites = textures.map((texture) => stage.addChild(new pixi.Sprite({ texture, anchor: 0.5 })));
    return {
      stage,
      place(poses, first) {
        for (let i = 0; i < sprites.length; i++) {
          const sprite = sprites[i], pose = poses[first + i];
          sprite.position.set(pose.x, pose.y);
          sprite.rotation = pose.angle;
          sprite.tint = pose.tint;
        }
      },
    };
  },
  particles(pixi, textures) {
    const particles = textures.map((texture) => new pixi.Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
    const stage = new pixi.ParticleContainer({ dynamicProperties: { position: true, rotation: true, color: true }, particles });
    stage.update();
    return {
      stage,
      place(poses, first) {
        for (let i = 0; i < particles.length; i++) {
          const particle = particles[i], pose = poses[first + i];
          particle.x = pose.x;
          particle.y = pose.y;
          particle.rotation = pose.angle;
          particle.color = pose.tint | 0xff000000; // the packed form, which is quicker than tint
        }
      },
    };
  },
};

/** @type {(way: string, sprites: number, frames: number) => Promise<{times: number[], version: string}>} */
async function drawWithPixi(way, sprites, frames) {
  /** @type {Pixi} */
  const pixi = await import(new URL("node_modules/pixi.js/dist/pixi.mjs", import.meta.url).href);
  const renderer = await pixi.autoDetectRenderer({ preference: "webgl", width, height, antialias: false, background: 0x352b62 });
  pixi.Ticker.system.stop(); // its callbacks are no frames
  document.body.append(renderer.canvas);
  const [textures, poses] = [makeTextures(pixi), makePoses(sprites + shifts)];
  const { stage, place } = pixiWays[way](pixi, Array.from({ length: sprites }, (_, i) => textures[i % regions]));
  const times = timeFrames();
  for (let frame = 0; frame < frames; frame++) {
    await new Promise((resolve) => {
      requestAnimationFrame(() => {
        place(poses, frame % shifts);
        resolve(renderer.render(stage));
      });
    });
  }
  return { times, version: pixi.VERSION };
}

/** @type {(program: string, sprites: number, frames: number) => Promise<{times: number[], version: string}>} */
async function drawWithDrawcalls(program, sprites, frames) {
  /** What wasm_exec.js defines. @type {any} */
  const host = globalThis;
  const write = host.fs.writeSync;
  host.fs.writeSync = (/** @type {number} */ fd, /** @type {Uint8Array} */ bytes) => (fd === 1 ? bytes.length : write(fd, bytes));
  const argv = `drawcalls --scene bench --mode atlas --json --sprites ${sprites} --frames ${frames}`.split(" ");
  const go = Object.assign(new host.Go(), { argv });
  const { instance } = await WebAssembly.instantiate(await (await fetch(program)).arrayBuffer(), go.importObject);
  const times = timeFrames();
  await go.run(instance);
  return { times, version: "" };
}

/** @param {string[]} args */
export default async function main([way, sprites, frames]) {
  const { times, version } = await (way in pixiWays ? drawWithPixi : drawWithDrawcalls)(way, Number(sprites), Number(frames));
  if (times.length < Number(frames) - 1) throw new Error(`only ${times.length} frames were drawn`);
  const warm = times.slice(times.length >> 1).sort((a, b) => a - b);
  return JSON.stringify({ version, frame_ms: warm[warm.length >> 1] });
}
