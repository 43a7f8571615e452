// Gets a WebGL2 context for gpu/webgl, and watches over it.

const fencePollMillis = 12;
const restoreWaitMillis = 1000;

/** @param {WebGL2RenderingContext} gl */
function isSoftware(gl) {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  return /swiftshader|llvmpipe|software/i.test(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

/**
 * @param {WebGL2RenderingContext} gl
 * @returns {Promise<void>}
 */
async function finished(gl) {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
    await new Promise((resolve) => setTimeout(resolve, fencePollMillis));
  }
  gl.deleteSync(fence);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./client.js").Client} client
 * @returns {Promise<import("./screen.js").Backend | null>}
 */
export async function openWebGL(canvas, client) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl || gl.isContextLost()) {
    return null;
  }
  client.useWebGL(gl, isSoftware(gl));
  const lost = new Promise((resolve) => {
    const allowRestoring = (/** @type {Event} */ event) => resolve(event.preventDefault());
    canvas.addEventListener("webglcontextlost", allowRestoring, { once: true });
  });
  const recovered = () =>
    new Promise((resolve) => {
      canvas.addEventListener("webglcontextrestored", resolve, { once: true });
      setTimeout(resolve, restoreWaitMillis);
    });
  return { label: "WebGL2", lost, recovered, finished: () => finished(gl) };
}
