// Chooses a backend for the canvas, replaces it when it is lost, and asks the client for frames.

import { on } from "./client.js";
import { element, find } from "./dom.js";
import { openWebGL } from "./webgl.js";
import { openWebGPU } from "./webgpu.js";

/**
 * @typedef {object} Backend
 * @property {string} label
 * @property {Promise<unknown>} lost
 * @property {() => Promise<unknown>} [recovered] Gives the browser time to bring it back.
 * @property {() => Promise<unknown>} finished Resolves once the GPU has done all it was sent.
 */

const openers = { webgpu: openWebGPU, webgl2: openWebGL };

// After a loss, the GPU process may need a few tries to come back.
const reopenTries = 4;
const reopenMillis = 500;

// A backend that is lost this often, each time this soon, gives way to the next.
const mostQuickLosses = 6;
const quickLossMillis = 5000;

export class Screen {
  /** @type {Backend | null} */
  #backend = null;
  #opening = true;
  #requested = false;
  #timer = 0;
  #drew = false;
  /** @type {number[]} How long finished frames took, for the next call to report. */
  #finishes = [];
  /** @type {(() => void)[]} */
  #awaitingFrame = [];
  #client;

  /** The CPU time of recent frames, in milliseconds. */
  cpuMillis = 0;

  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.#client = client;
    on("called", () => this.#wake());
    on("drew", () => {
      this.#drew = true;
    });
    document.addEventListener("visibilitychange", () => this.#wake());
    this.#watchSize();
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    calm.addEventListener("change", () => client.setCalm(calm.matches));
    client.setCalm(calm.matches);
    this.#keepOpen();
  }

  get canvas() {
    return find("#canvas", HTMLCanvasElement);
  }

  get drawing() {
    return this.#backend !== null;
  }

  /**
   * Resolves once the next frame has been drawn, or at once if nothing is ever drawn.
   * @returns {Promise<void>}
   */
  drawn() {
    return this.#opening || this.#backend
      ? new Promise((resolve) => this.#awaitingFrame.push(resolve))
      : Promise.resolve();
  }

  #watchSize() {
    const stage = element("#stage");
    const resize = () => this.#client.resize(stage.clientWidth, stage.clientHeight, devicePixelRatio);
    const watchRatio = () => {
      resize();
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
    };
    new ResizeObserver(resize).observe(stage);
    watchRatio();
  }

  async #keepOpen() {
    const forced = new URLSearchParams(location.search).get("gpu");
    let candidates = Object.entries(openers).filter(([name]) => name === forced);
    if (candidates.length === 0 && forced !== "off") {
      candidates = Object.entries(openers);
    }
    for (const [, opener] of candidates) {
      await this.#keepServing(opener);
    }
    this.#opening = false;
    element("#backend").textContent = forced === "off" ? "Drawing off" : "No GPU";
    element(forced === "off" ? "#drawing-off" : "#no-gpu").hidden = false;
    document.body.classList.add("undrawn");
    this.#release(this.#awaitingFrame.splice(0));
  }

  /**
   * Returns when a backend cannot be opened, does not work, or keeps being lost.
   * @param {typeof openWebGL} opener
   */
  async #keepServing(opener) {
    let tries = 1;
    for (let quickLosses = 0; quickLosses < mostQuickLosses; tries = reopenTries) {
      const backend = await this.#open(opener, tries);
      const opened = performance.now();
      if (!backend || (await this.#serve(backend))) {
        break;
      }
      quickLosses = performance.now() - opened < quickLossMillis ? quickLosses + 1 : 0;
    }
    this.#replaceCanvas();
  }

  // A canvas keeps its first context for good, even a dead one.
  #replaceCanvas() {
    this.canvas.replaceWith(this.canvas.cloneNode());
  }

  /**
   * @param {typeof openWebGL} opener
   * @param {number} tries
   */
  async #open(opener, tries) {
    for (let tried = 1; ; tried++) {
      const backend = await opener(this.canvas, this.#client).catch(() => null);
      if (backend) {
        return backend;
      }
      this.#replaceCanvas();
      if (tried === tries) {
        return null;
      }
      await new Promise((resolve) => setTimeout(resolve, reopenMillis * (tried - 1)));
    }
  }

  /**
   * Draws on a backend until it is lost, or its first frame shows a fault, which is returned.
   * @param {Backend} backend
   * @returns {Promise<string>}
   */
  async #serve(backend) {
    this.#backend = backend;
    element("#backend").textContent = backend.label;
    const lost = backend.lost.then(() => "");
    const faulty = this.drawn().then(() => (this.#backend === backend && this.#client.fault()) || lost);
    const fault = await Promise.race([lost, faulty]);
    this.#backend = null;
    this.#client.useNothing();
    element("#backend").textContent = "Restarting the picture…";
    if (fault) {
      console.error(`${backend.label} does not work here: ${fault}`);
    } else {
      await backend.recovered?.();
    }
    return fault;
  }

  #wake() {
    if (!this.#requested && !document.hidden) {
      this.#requested = true;
      clearTimeout(this.#timer);
      requestAnimationFrame(this.#frame);
    }
  }

  #frame = () => {
    this.#requested = false;
    if (document.hidden) {
      return;
    }
    const start = performance.now();
    const wait = this.#client.frame(...this.#finishes);
    this.#finishes.length = 0;
    if (this.#drew) {
      this.#drew = false;
      this.cpuMillis += (performance.now() - start - this.cpuMillis) * 0.1;
      this.#follow(this.#awaitingFrame.splice(0));
    }
    if (wait === 0) {
      this.#wake();
    } else if (wait > 0) {
      this.#timer = setTimeout(() => this.#wake(), wait);
    }
  };

  /**
   * Tells the client when the GPU has finished the frame just sent.
   * @param {(() => void)[]} waiting
   */
  async #follow(waiting) {
    const backend = this.#backend;
    const sent = performance.now();
    await backend?.finished().catch(() => {});
    if (backend !== this.#backend && this.#opening) {
      this.#awaitingFrame.push(...waiting);
      return;
    }
    // Each call into Go has its price, so while frames run on the news rides with the next.
    if (this.#requested) {
      this.#finishes.push(performance.now() - sent);
    } else if (this.#client.finished(performance.now() - sent)) {
      this.#wake();
    }
    this.#release(waiting);
  }

  /** @param {(() => void)[]} waiting */
  #release(waiting) {
    for (const resolve of waiting) {
      resolve();
    }
  }
}
