// The two sounds that all others are made of: a tone and a hiss.

/**
 * Times are in seconds, and pitches in hertz. A pair of pitches glides from the first to the second.
 * @typedef {object} Shape
 * @property {number} gain
 * @property {number} decay how long it takes to die away
 * @property {number} [attack]
 * @property {number} [hold] at full strength, before the decay
 * @property {BiquadFilterType} [filter] low-pass, unless given
 * @property {number | [number, number]} [cutoff]
 * @property {number} [sweep] how long the cutoff glides; the whole sound, unless given
 * @property {number} [q]
 */

/** @typedef {Shape & { pitch: number | [number, number], glide?: number, wave?: OscillatorType, spread?: number }} Tone */

/** @type {WeakMap<BaseAudioContext, AudioBuffer>} */
const noises = new WeakMap();

/**
 * Returns a number from 0 up to 1 that is the same for everyone, given the same whole numbers.
 * @param {number} seed
 * @param {number} index
 */
export function chance(seed, index) {
  let h = Math.imul(seed + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d);
  h = Math.imul(h ^ (h >>> 12), 0x297a2d39);
  return ((h ^ (h >>> 15)) >>> 0) / 2 ** 32;
}

/** @param {number} note a MIDI number */
export function hertz(note) {
  return 440 * 2 ** ((note - 69) / 12);
}

/**
 * Returns stereo noise with an envelope.
 * @param {BaseAudioContext} context
 * @param {number} seconds
 * @param {(part: number) => number} level
 */
export function noise(context, seconds, level) {
  const length = Math.round(seconds * context.sampleRate);
  const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate: context.sampleRate });
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    for (let i = 0; i < length; i++) {
      samples[i] = (2 * chance(channel, i) - 1) * level(i / length);
    }
  }
  return buffer;
}

/**
 * @param {AudioParam} param
 * @param {number | [number, number]} value
 * @param {number} time
 * @param {number} seconds
 */
function glide(param, value, time, seconds) {
  if (typeof value === "number") {
    param.value = value;
    return;
  }
  param.setValueAtTime(value[0], time);
  param.exponentialRampToValueAtTime(value[1], time + seconds);
}

/**
 * Plays sources through a filter and an envelope that starts and ends at nothing, so never with a click.
 * @param {AudioScheduledSourceNode[]} sources
 * @param {AudioNode} to
 * @param {number} time
 * @param {Shape} shape
 */
function envelop(sources, to, time, { gain, attack = 0.003, hold = 0, decay, filter, cutoff, sweep, q = 0.7 }) {
  const length = attack + hold + decay;
  const amplifier = new GainNode(to.context, { gain: 0 });
  amplifier.gain
    .setValueAtTime(0, time)
    .linearRampToValueAtTime(gain, time + attack)
    .setValueAtTime(gain, time + attack + hold)
    .exponentialRampToValueAtTime(gain / 100, time + length)
    .linearRampToValueAtTime(0, time + length + 0.01);
  amplifier.connect(to);
  /** @type {AudioNode} */
  let first = amplifier;
  if (cutoff) {
    const sieve = new BiquadFilterNode(to.context, { type: filter ?? "lowpass", Q: q });
    glide(sieve.frequency, cutoff, time, sweep ?? length);
    sieve.connect(amplifier);
    first = sieve;
  }
  for (const source of sources) {
    source.connect(first);
    source.stop(time + length + 0.012);
  }
  sources[0].onended = () => amplifier.disconnect();
}

/**
 * Plays a tone. With a spread, in cents, it is two that beat against each other.
 * @param {AudioNode} to
 * @param {number} time
 * @param {Tone} shape
 */
export function tone(to, time, shape) {
  const sources = (shape.spread ? [-shape.spread, shape.spread] : [0]).map((detune) => {
    const source = new OscillatorNode(to.context, { type: shape.wave ?? "sine", detune });
    glide(source.frequency, shape.pitch, time, shape.glide ?? shape.decay);
    source.start(time);
    return source;
  });
  envelop(sources, to, time, shape);
}

/**
 * @param {AudioNode} to
 * @param {number} time
 * @param {Shape} shape
 */
export function hiss(to, time, shape) {
  const buffer = noises.get(to.context) ?? noise(to.context, 1, () => 1);
  noises.set(to.context, buffer);
  const source = new AudioBufferSourceNode(to.context, { buffer, loop: true });
  source.start(time, (time * 7.3) % 1);
  envelop([source], to, time, shape);
}
