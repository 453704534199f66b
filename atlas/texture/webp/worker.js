// A worker that is sent an image file, and answers with its RGBA pixels as they
// are stored, or with null. They are read back through WebGL because a 2D
// canvas would premultiply them.

/** @param {MessageEvent<Uint8Array<ArrayBuffer>>} event */
self.onmessage = async (event) => {
  const pixels = await decode(event.data).catch(() => null);
  self.postMessage(pixels, { transfer: pixels ? [pixels] : [] });
};

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<ArrayBuffer | null>}
 */
async function decode(file) {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return null;
  const bitmap = await createImageBitmap(new Blob([file]), { premultiplyAlpha: "none", colorSpaceConversion: "none" });
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const pixels = new Uint8Array(4 * bitmap.width * bitmap.height);
  gl.readPixels(0, 0, bitmap.width, bitmap.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return gl.getError() === gl.NO_ERROR ? pixels.buffer : null;
}
