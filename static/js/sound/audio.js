// The page's one AudioContext. It is made after a gesture, and runs only while something can be heard.

/** @typedef {{ context: BaseAudioContext, input: AudioNode }} Output */

/** The limiter looks this many seconds ahead, so all that passes it is so much later. */
export const limiterDelay = 0.006;

const fadeSeconds = 0.03;

/** @type {{ context: AudioContext, input: GainNode } | undefined} */
let shared;
let muted = false;
let gestured = navigator.userActivation?.hasBeenActive ?? false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let sleepTimer;
/** @type {Set<unknown>} */
const holders = new Set();
/** @type {Set<() => void>} */
const listeners = new Set();

/**
 * Builds the master gain and the limiter of a context, and returns the gain.
 * @param {BaseAudioContext} context
 */
export function master(context) {
  const input = new GainNode(context);
  const limiter = new DynamicsCompressorNode(context, { threshold: -6, knee: 3, ratio: 16, attack: 0.002 });
  // A compressor lets the first edge of a pile-up through, so a curve rounds off what is left.
  const reach = 4;
  const curve = Float32Array.from({ length: 2049 }, (_, i) => {
    const level = (i / 1024 - 1) * reach * 0.8;
    const over = Math.max(Math.abs(level) - 0.7, 0);
    return Math.sign(level) * (Math.abs(level) - over + 0.25 * Math.tanh(over / 0.25));
  });
  input
    .connect(limiter)
    .connect(new GainNode(context, { gain: 1 / reach }))
    .connect(new WaveShaperNode(context, { curve }))
    .connect(context.destination);
  return input;
}

function allowed() {
  return gestured && !muted && !document.hidden && typeof AudioContext !== "undefined";
}

function tell() {
  for (const listener of listeners) {
    listener();
  }
}

/** Starts or stops the context to suit what is wanted now. */
function settle() {
  const wanted = allowed() && holders.size > 0;
  if (wanted && !shared) {
    const context = new AudioContext();
    context.addEventListener("statechange", tell);
    shared = { context, input: master(context) };
  }
  if (!shared) {
    return;
  }
  const { context, input } = shared;
  input.gain.setTargetAtTime(wanted ? 1 : 0, context.currentTime, wanted ? 0.002 : fadeSeconds);
  clearTimeout(sleepTimer);
  // A browser may refuse either. The next gesture tries again.
  if (wanted) {
    context.resume().catch(() => {});
  } else {
    sleepTimer = setTimeout(() => context.suspend().catch(() => {}), 8 * fadeSeconds * 1000);
  }
}

function changed() {
  settle();
  tell();
}

// Some browsers start a context only inside a gesture's handler, so these stay.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(
    gesture,
    (event) => {
      gestured ||= navigator.userActivation?.hasBeenActive ?? event.isTrusted;
      if (holders.size > 0 && shared?.context.state !== "running") {
        changed();
      }
    },
    { capture: true, passive: true },
  );
}
document.addEventListener("visibilitychange", changed);

/** @param {boolean} on */
export function setMuted(on) {
  muted = on;
  changed();
}

/**
 * Keeps the context running for someone, or lets it go.
 * @param {unknown} holder
 * @param {boolean} on
 */
export function hold(holder, on) {
  if (on === holders.has(holder)) {
    return;
  }
  if (on) {
    holders.add(holder);
  } else {
    holders.delete(holder);
  }
  settle();
}

/**
 * Returns where a holder's sound goes, or nothing before a gesture, while muted and while hidden.
 * @returns {Output | undefined}
 */
export function output() {
  return allowed() ? shared : undefined;
}

/**
 * Calls back whenever output() or its context's state may have changed.
 * @param {() => void} listener
 */
export function onChange(listener) {
  listeners.add(listener);
}
