// Makes the images that the tests pack.

/** @typedef {number[]} Color Red, green, blue and alpha. */

export const [red, green, blue, black, clear] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255], [0, 0, 0, 0]];

/**
 * Returns a TGA file, the simplest format with alpha.
 * @param {number} width
 * @param {number} height
 * @param {Color | ((x: number, y: number) => Color)} paint
 */
export function tga(width, height, paint) {
  const file = Buffer.alloc(18 + 4 * width * height);
  file.set([2], 2);
  file.writeUInt16LE(width, 12);
  file.writeUInt16LE(height, 14);
  file.set([32, 0x28], 16);
  for (let i = 0; i < width * height; i++) {
    const [r, g, b, a] = typeof paint === "function" ? paint(i % width, Math.floor(i / width)) : paint;
    file.set([b, g, r, a], 18 + 4 * i);
  }
  // By its footer it is known under any name.
  return Buffer.concat([file, Buffer.alloc(8), Buffer.from("TRUEVISION-XFILE.\0")]);
}

/** A nine-patch of 20×20 whose borders are all 5. */
export const ninePatch = tga(22, 22, (x, y) => {
  const [inner, outer] = [Math.min(x, y), Math.max(x, y)];
  return inner === 0 && outer >= 6 && outer < 16 ? black : inner === 0 || outer === 21 ? clear : green;
});

const words = (/** @type {number[]} */ ...numbers) => Buffer.from(Uint16Array.from(numbers).buffer);
const longs = (/** @type {number[]} */ ...numbers) => Buffer.from(Int32Array.from(numbers).buffer);
const text = (/** @type {string} */ name) => Buffer.concat([words(name.length), Buffer.from(name)]);
const sized = (/** @type {Buffer[]} */ ...parts) => Buffer.concat([longs(4 + Buffer.concat(parts).length), ...parts]);

/**
 * Returns an Aseprite file of 8×8 with a frame of each colour. Its slice "body"
 * has a pivot that is n, n in frame n, and its tag "walk" has every frame.
 * @param {Color[]} colors
 * @param {number} direction Of the tag: 0 forward, 1 reverse, 2 ping-pong.
 */
export function aseprite(colors, direction = 0) {
  const [layer, cel, tags, slice] = [0x2004, 0x2005, 0x2018, 0x2022];
  const [visible, hasPivot, opaque] = [1, 2, 255];
  const first = [
    sized(words(layer, visible, 0, 0, 0, 0, 0, opaque, 0), text("art")),
    sized(words(tags, 1, 0, 0, 0, 0, 0, colors.length - 1), Buffer.from([direction]), Buffer.alloc(12), text("walk")),
    sized(words(slice), longs(colors.length, hasPivot, 0), text("body"), ...colors.map((_, n) => longs(n, 0, 0, 8, 8, n, n))),
  ];
  const frames = colors.map((color, n) => {
    const pixels = sized(words(cel, 0, 0, 0), Buffer.from([opaque]), Buffer.alloc(9), words(8, 8), Buffer.alloc(4 * 64, Buffer.from(color)));
    const chunks = n === 0 ? [...first, pixels] : [pixels];
    return sized(words(0xf1fa, chunks.length, 100, 0), longs(chunks.length), ...chunks);
  });
  return sized(Buffer.concat([words(0xa5e0, colors.length, 8, 8, 32), longs(1)], 124), ...frames);
}
