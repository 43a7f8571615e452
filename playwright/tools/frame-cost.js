// Measures the main thread's time for a frame of the lobby with 50 avatars in
// view, name tags included. The window is small because the GPU is software
// and shares the processor; the CPU's work does not depend on its size.

import { staged, summonWalkers } from "./stage.js";

const frames = 300;

// Runs in the page.
async function measure(count) {
  const times = [];
  const request = window.requestAnimationFrame;
  let submits = 0;
  for (const [type, method] of [
    [GPUQueue, "submit"],
    [WebGL2RenderingContext, "fenceSync"],
  ]) {
    const original = type.prototype[method];
    type.prototype[method] = function (...args) {
      submits++;
      return original.apply(this, args);
    };
  }
  await new Promise((done) => {
    window.requestAnimationFrame = (callback) =>
      request((now) => {
        const [start, before] = [performance.now(), submits];
        callback(now);
        if (submits > before && times.push(performance.now() - start) === 2 * count) {
          done();
        }
      });
  });
  const warm = times.slice(count).sort((a, b) => a - b);
  return { median: warm[count >> 1], p90: warm[Math.floor(count * 0.9)] };
}

await staged(async (join) => {
  await (await join("host", "off")).page.evaluate(summonWalkers, 48);
  for (const backend of ["webgpu", "webgl2"]) {
    const visitor = await join("watcher", backend, { viewport: { width: 200, height: 150 } });
    for (let i = 0; i < 8; i++) {
      await visitor.page.keyboard.press("-");
    }
    await visitor.mr("quality", "high");
    const { median, p90 } = await visitor.page.evaluate(measure, frames);
    const tags = await visitor.page.locator(".tag.shown").count();
    console.log(`${backend}: median ${median.toFixed(1)} ms, 90th percentile ${p90.toFixed(1)} ms, ${tags} in view`);
    await visitor.page.context().close();
  }
});
