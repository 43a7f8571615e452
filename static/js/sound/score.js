// What the band plays on each sixteenth. It depends only on the sixteenth's number, so all hear the same.

import { chance, hertz, hiss, tone } from "./synth.js";

/** @typedef {import("./patterns.js").Pattern} Pattern */

/**
 * @typedef {object} Moment
 * @property {Pattern} pattern
 * @property {number} step sixteenths since the first beat
 * @property {number} bar
 * @property {number} place the sixteenth within the bar
 * @property {number} time on the context's clock
 * @property {number} sixteenth its length in seconds
 */

/** @typedef {(to: AudioNode, moment: Moment) => void} Player */

/**
 * @param {string} row
 * @param {number} step
 */
function markOf(row, step) {
  return row[step % row.length];
}

/** @param {Moment} moment */
function chordAt({ pattern, bar }) {
  const changes = pattern.changes[Math.floor(bar / 16) % pattern.changes.length];
  return changes[Math.floor(((bar % 8) * changes.length) / 8)];
}

/**
 * Returns the chord's notes folded into the octave from some note up, which keeps each change smooth.
 * @param {Moment} moment
 * @param {number} lowest
 */
function voicing(moment, lowest) {
  const [root, intervals] = chordAt(moment);
  return intervals.map((interval) => lowest + ((root + interval + 120 - lowest) % 12)).sort((a, b) => a - b);
}

/**
 * Plays a note for as long as its row holds it. Filters open and close over 32 bars.
 * @param {AudioNode} to
 * @param {Moment} moment
 * @param {string} row
 * @param {import("./patterns.js").Timbre} timbre
 * @param {number} note
 * @param {number} [accent]
 */
function sound(to, { step, time, sixteenth }, row, timbre, note, accent = 1) {
  let length = 1;
  while (markOf(row, step + length) === "=") {
    length++;
  }
  const open = accent * 2 ** (-0.6 * Math.cos((step / 512) * 2 * Math.PI));
  const { cutoff, attack = 0 } = timbre;
  tone(to, time, {
    ...timbre,
    pitch: hertz(note),
    hold: Math.max((length - 0.6) * sixteenth - attack, 0),
    cutoff: Array.isArray(cutoff) ? [cutoff[0] * open, cutoff[1]] : cutoff,
  });
}

/**
 * Returns how hard the kick is played. It rests for the last two beats of sixteen bars.
 * @param {Moment} moment
 */
export function kickAt({ pattern, step, bar, place }) {
  const mark = bar % 16 === 15 && place >= 8 ? "." : markOf(pattern.rows.kick, step);
  return { x: 1, "-": 0.6 }[mark] ?? 0;
}

/** @type {Player} */
function kick(to, moment) {
  const force = kickAt(moment);
  if (force > 0) {
    const { time, pattern } = moment;
    tone(to, time, {
      pitch: [170, 48],
      glide: 0.07,
      gain: 0.6 * force,
      attack: 0.001,
      hold: 0.03,
      decay: pattern.boom,
    });
    // The click is all that a phone's speaker gives of it.
    tone(to, time, { pitch: [1100, 200], gain: 0.14 * force, attack: 0.001, decay: 0.025 });
  }
}

const fills = ["..x.x.xx", "x..x..xx", "x.-x-.x-", ".-x.xx-x"];

/** @type {Player} */
function snare(to, { pattern, step, bar, place, time }) {
  let mark = markOf(pattern.rows.snare, step);
  if (bar % 8 === 7 && place >= 8) {
    mark = fills[Math.floor(chance(bar, 0) * fills.length)][place - 8];
  }
  const roll = bar % 32 === 31;
  const force = roll ? 0.25 + place * 0.04 : ({ x: 1, "-": 0.35 }[mark] ?? 0);
  if (force === 0) {
    return;
  }
  if (pattern.clap && !roll) {
    for (const [hand, decay] of [0.02, 0.02, 0.22].entries()) {
      hiss(to, time + hand * 0.009, {
        gain: 0.6 * force,
        attack: 0.001,
        decay,
        filter: "bandpass",
        cutoff: 1300,
        q: 1.3,
      });
    }
  } else {
    tone(to, time, { wave: "triangle", pitch: [240, 170], gain: 0.26 * force, attack: 0.001, decay: 0.12 });
    hiss(to, time, { gain: 0.32 * force, attack: 0.001, decay: 0.19, filter: "bandpass", cutoff: 3000, q: 0.5 });
  }
}

/** @type {Player} */
function hats(to, { pattern, step, time }) {
  const mark = markOf(pattern.rows.hats, step);
  const gain = ({ x: 0.11, o: 0.095, "-": 0.05 }[mark] ?? 0) * (0.8 + 0.3 * chance(step, 1));
  if (gain > 0) {
    hiss(to, time, { gain, attack: 0.001, decay: mark === "o" ? 0.26 : 0.055, filter: "highpass", cutoff: 7500 });
  }
  if (step % 256 === 0) {
    hiss(to, time, { gain: 0.1, decay: 2.2, filter: "highpass", cutoff: 4500 });
  }
}

/** @type {Player} */
function bass(to, moment) {
  const { pattern, step, bar, place } = moment;
  const [root, [, third, fifth, seventh = 12]] = chordAt(moment);
  const interval = { 1: 0, 3: third, 5: fifth, 7: seventh, 8: 12 }[markOf(pattern.rows.bass, step)];
  if (interval !== undefined) {
    // The accents stay put for four bars, so that they are heard as a figure.
    const accent = chance(Math.floor(bar / 4), place) < 0.3 ? 1.6 : 1;
    sound(to, moment, pattern.rows.bass, pattern.timbres.bass, root + interval, accent);
  }
}

/** @type {Player} */
function chords(to, moment) {
  const { rows, timbres } = moment.pattern;
  if (markOf(rows.chords, moment.step) === "x") {
    for (const note of voicing(moment, 55)) {
      sound(to, moment, rows.chords, timbres.chords, note);
    }
  }
}

/**
 * The tune is new every eight bars. It makes a call, answers it, calls again and closes with a rest.
 * It wanders by steps over the chord's own notes, so it cannot clash.
 * @type {Player}
 */
function lead(to, moment) {
  const { pattern, bar, place } = moment;
  const motif = Math.floor(bar / 8) * 4 + [0, 1, 0, 2, 0, 1, 0, 3][bar % 8];
  const row = pattern.rows.lead[Math.floor(chance(motif, 99) * pattern.rows.lead.length)];
  if (row[place] !== "x" || (bar % 4 === 3 && place > 8)) {
    return;
  }
  const octave = voicing(moment, 67);
  const ladder = [...octave, ...octave.slice(0, 2).map((note) => note + 12)];
  let rung = Math.floor(chance(motif, 98) * 4);
  for (let i = 0; i < place; i++) {
    if (row[i] === "x") {
      const stride = [-2, -1, -1, 1, 1, 2][Math.floor(chance(motif, i) * 6)];
      rung += rung + stride in ladder ? stride : -stride;
    }
  }
  sound(to, moment, row, pattern.timbres.lead, ladder[rung]);
}

/**
 * The voices, in the order of their bits. Each says how much of it goes to the echo and to the hall,
 * and whether it makes way for the kick.
 * @type {{ play: Player, echo: number, hall: number, ducks: boolean }[]}
 */
export const band = [
  { play: kick, echo: 0, hall: 0, ducks: false },
  { play: snare, echo: 0.3, hall: 0.3, ducks: false },
  { play: hats, echo: 0, hall: 0.1, ducks: false },
  { play: bass, echo: 0, hall: 0, ducks: true },
  { play: chords, echo: 0.8, hall: 0.4, ducks: true },
  { play: lead, echo: 1, hall: 0.5, ducks: false },
];
