// The club track: keeps the band on the room's beat, by scheduling each note a little ahead.

import { hold, limiterDelay, onChange, output } from "./audio.js";
import { patterns } from "./patterns.js";
import { band, kickAt } from "./score.js";
import { noise } from "./synth.js";

/**
 * @typedef {object} Settings
 * @property {boolean} playing
 * @property {number} tempo beats a minute, from 80 to 160
 * @property {number} pattern an index of patternNames
 * @property {number} voices bits: 1 kick, 2 snare, 4 hats, 8 bass, 16 chords, 32 lead
 * @property {number} beat the room's, with its fraction, at this instant
 */

export const patternNames = patterns.map(({ name }) => name);

// In seconds. The look-ahead outlasts a slow frame, and is how late a new pattern is heard.
const lookAhead = 0.3;
const timerGap = 0.06;
const fade = 0.02;
// A smaller error is mostly the clocks' jitter, so only a part of it is mended at once.
const jitter = 0.03;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function within(value, least, most) {
  return Math.min(Math.max(value || 0, least), most);
}

/** The band and its mixer on one context. It reads no clock, so it can also be rendered offline. */
export class Deck {
  #pattern = patterns[0];
  #voices = 0;
  #playing = false;
  #sixteenth = 0;
  /** When the sixteenth numbered 0 was, at this tempo. */
  #origin = 0;
  #nextStep = 0;
  #lastTime = Number.NEGATIVE_INFINITY;

  #power;
  #level;
  #muffle;
  #duck;
  #delay;
  #echo;
  #channels;

  /** @param {import("./audio.js").Output} output */
  constructor({ context, input }) {
    this.#power = new GainNode(context, { gain: 0 });
    this.#muffle = new BiquadFilterNode(context, { frequency: 16000, Q: -3 });
    this.#level = new GainNode(context);
    this.#power.connect(this.#muffle).connect(this.#level).connect(input);
    this.#duck = new GainNode(context);
    this.#duck.connect(this.#power);

    const hall = new ConvolverNode(context, { buffer: noise(context, 1.3, (part) => (1 - part) ** 4) });
    hall.connect(new BiquadFilterNode(context, { frequency: 4000 })).connect(this.#duck);
    this.#echo = new GainNode(context);
    this.#delay = new DelayNode(context);
    const dull = new BiquadFilterNode(context, { type: "bandpass", frequency: 1100, Q: 0.4 });
    this.#echo.connect(this.#delay).connect(dull);
    dull.connect(new GainNode(context, { gain: 0.5 })).connect(this.#delay);
    dull.connect(new StereoPannerNode(context, { pan: 0.4 })).connect(this.#duck);

    this.#channels = band.map((voice) => {
      const channel = new GainNode(context, { gain: 0 });
      channel.connect(voice.ducks ? this.#duck : this.#power);
      channel.connect(new GainNode(context, { gain: voice.echo })).connect(this.#echo);
      channel.connect(new GainNode(context, { gain: voice.hall })).connect(hall);
      return channel;
    });
  }

  /**
   * @param {Settings} settings
   * @param {number} now the time on the context's clock that their beat belongs to
   */
  set({ playing, tempo, pattern, voices, beat }, now) {
    const sixteenth = 15 / within(tempo, 80, 160);
    const step = 4 * (Number.isFinite(beat) ? beat : 0);
    const steady = this.#playing && sixteenth === this.#sixteenth;
    const expected = (now - this.#origin) / this.#sixteenth;
    // Unless the beat has leapt, the count goes on from where it was, so no note comes twice.
    if (!this.#playing || !(Math.abs(step - expected) < 2)) {
      this.#nextStep = Math.max(Math.ceil(step), 0);
    }
    const error = now - step * sixteenth - this.#origin;
    this.#origin += steady && Math.abs(error) < jitter ? error / 3 : error;
    if (sixteenth !== this.#sixteenth) {
      this.#delay.delayTime.setTargetAtTime(3 * sixteenth, now, 0.05);
    }
    this.#sixteenth = sixteenth;
    this.#playing = playing;
    this.#voices = voices;
    this.#pattern = patterns[pattern] ?? patterns[0];
    this.#power.gain.setTargetAtTime(playing ? 1 : 0, now, playing ? fade / 4 : 3 * fade);
    this.#echo.gain.setTargetAtTime(this.#pattern.echo, now, fade);
    for (const [bit, channel] of this.#channels.entries()) {
      channel.gain.setTargetAtTime((voices >> bit) & 1, now, fade);
    }
  }

  /**
   * From afar the music is dull as well as quiet.
   * @param {number} volume from 0 to 1
   * @param {number} now
   */
  setVolume(volume, now) {
    this.#level.gain.setTargetAtTime(volume, now, 0.1);
    this.#muffle.frequency.setTargetAtTime(500 * 32 ** Math.min(1.4 * volume, 1), now, 0.1);
  }

  /**
   * Schedules the notes of the next while. Those that a stall has left in the past are dropped.
   * @param {number} now
   */
  schedule(now) {
    if (!this.#playing) {
      return;
    }
    const sixteenth = this.#sixteenth;
    const pattern = this.#pattern;
    // After a change, what was scheduled by the old count is still to come.
    const earliest = Math.max(now, this.#lastTime + sixteenth / 2);
    this.#nextStep = Math.max(this.#nextStep, Math.ceil((earliest - this.#origin) / sixteenth));
    while (this.#origin + this.#nextStep * sixteenth < now + lookAhead) {
      const step = this.#nextStep++;
      this.#lastTime = this.#origin + step * sixteenth;
      const time = Math.max(this.#lastTime + (step % 2) * pattern.swing * sixteenth, 0);
      this.#perform({ pattern, step, bar: Math.floor(step / 16), place: step % 16, time, sixteenth });
    }
  }

  /** @param {import("./score.js").Moment} moment */
  #perform(moment) {
    for (const [bit, voice] of band.entries()) {
      if ((this.#voices >> bit) & 1) {
        voice.play(this.#channels[bit], moment);
      }
    }
    if (this.#voices & 1 && kickAt(moment) === 1) {
      this.#duck.gain.setTargetAtTime(0.45, moment.time, 0.006).setTargetAtTime(1, moment.time + 0.04, 0.06);
    }
  }
}

/** @type {Settings} */
let wish = { playing: false, tempo: 120, pattern: 0, voices: 0, beat: 0 };
let wishedAt = 0;
let volume = 1;
/** @type {Deck | undefined} */
let deck;
/** @type {ReturnType<typeof setInterval> | undefined} */
let timer;

/** Brings the deck into line with the wish. A context's clock stops while it is suspended, so each start comes here. */
function follow() {
  const audible = wish.playing && volume > 0 && wish.voices !== 0;
  hold(follow, audible);
  clearInterval(timer);
  const out = output();
  if (out?.context.state !== "running" || !(audible || deck)) {
    return;
  }
  const playing = deck ?? new Deck(out);
  deck = playing;
  const context = /** @type {AudioContext} */ (out.context);
  // What is scheduled for now leaves the speaker a little later, so it must be of a later beat.
  const latency = limiterDelay + (context.baseLatency || 0) + (context.outputLatency || 0);
  const seconds = (performance.now() - wishedAt) / 1000 + latency;
  playing.set({ ...wish, playing: audible, beat: wish.beat + (seconds * wish.tempo) / 60 }, context.currentTime);
  playing.setVolume(volume, context.currentTime);
  if (audible) {
    playing.schedule(context.currentTime);
    timer = setInterval(() => playing.schedule(context.currentTime), timerGap * 1000);
  }
}

onChange(follow);

/**
 * Call it at each change, and every few seconds besides to correct drift.
 * @param {Settings} settings
 */
export function play(settings) {
  wish = { ...settings };
  wishedAt = performance.now();
  follow();
}

/** @param {number} level from 0 to 1, by the distance from the deck */
export function setVolume(level) {
  const was = volume;
  volume = within(level, 0, 1);
  const out = output();
  if (was === 0 || volume === 0) {
    follow();
  } else if (out && volume !== was) {
    deck?.setVolume(volume, out.context.currentTime);
  }
}
