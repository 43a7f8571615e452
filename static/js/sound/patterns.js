// The deck's six patterns. A row has one mark for each sixteenth of a bar, and may run over several bars.
//
// Drums: "x" is a hit, "-" a soft one, and for hats "o" an open one.
// Bass: "1" is the chord's root, "3", "5" and "7" its other notes, and "8" the octave.
// Chords and lead: "x" is a note; the lead's pitches come from the bar's number.
// In all three, "=" holds the note before.

/** @typedef {Omit<import("./synth.js").Tone, "pitch">} Timbre */
/** @typedef {[root: number, intervals: number[]]} Chord */

/**
 * @typedef {object} Pattern
 * @property {string} name
 * @property {number} swing how late every second sixteenth is, as a part of one
 * @property {number} echo how much of the chords and the lead comes back
 * @property {number} boom the length of the kick, in seconds
 * @property {boolean} clap rather than a snare
 * @property {Chord[][]} changes for each sixteen bars in turn, spread over eight
 * @property {{ kick: string, snare: string, hats: string, bass: string, chords: string, lead: string[] }} rows
 * @property {{ bass: Timbre, chords: Timbre, lead: Timbre }} timbres
 */

const [E, F, G, A, Bb, B, C, D, Eb, Ab, Db] = [28, 29, 31, 33, 34, 35, 36, 38, 39, 32, 37];

/** @param {number[]} intervals */
const chordOf = (intervals) => (/** @type {number} */ root) => /** @type {Chord} */ ([root, intervals]);
const minor = chordOf([0, 3, 7]);
const major = chordOf([0, 4, 7]);
const minor7 = chordOf([0, 3, 7, 10]);
const major7 = chordOf([0, 4, 7, 11]);
const seventh = chordOf([0, 4, 7, 10]);

const fourOnTheFloor = "x...x...x...x...";
const backbeat = "....x.......x...";

/** @type {Pattern[]} */
export const patterns = [
  {
    name: "House",
    swing: 0.16,
    echo: 0.22,
    boom: 0.3,
    clap: true,
    changes: [
      [minor7(A), major7(F), minor7(D), minor7(E)],
      [major7(F), major(G), minor7(A), major7(C), minor7(D), minor7(E), minor7(A), minor7(A)],
    ],
    rows: {
      kick: fourOnTheFloor,
      snare: backbeat,
      hats: "-.o--.o.-.o--.o-",
      bass: "..1=..1..8.1=.5...1=..1..8.7=5.1",
      chords: "x=.x=.x=..x=.x=.x=.x=.x=...x==..",
      lead: ["..x..x..x=..x.x.", "x=..x..x..x==...", "...x..x...x.x=.."],
    },
    timbres: {
      bass: { wave: "square", gain: 0.17, decay: 0.14, cutoff: [700, 160] },
      chords: { wave: "sawtooth", gain: 0.036, decay: 0.25, cutoff: [2800, 600], spread: 5 },
      lead: { wave: "triangle", gain: 0.1, decay: 0.4 },
    },
  },
  {
    name: "Disco",
    swing: 0.04,
    echo: 0.12,
    boom: 0.2,
    clap: false,
    changes: [
      [minor7(D), seventh(G), minor7(D), seventh(G), major7(Bb), minor7(A), minor7(G), seventh(A)],
      [minor7(G), seventh(C), major7(F), major7(Bb), minor7(G), minor7(A), minor7(D), minor7(D)],
    ],
    rows: {
      kick: fourOnTheFloor,
      snare: backbeat,
      hats: "x-o.x-o.x-o.x-o.",
      bass: "1.8.1.8.1.8.1.881.8.1.881.8.5.78",
      chords: "..x.x..x..x.xx..x..x..x...x.x.x.",
      lead: ["x=====x=x=x=====", "....xxx=x===x===", "x==x==x=====..xx"],
    },
    timbres: {
      bass: { wave: "sawtooth", gain: 0.27, decay: 0.12, cutoff: [1300, 260], q: 3 },
      chords: { wave: "square", gain: 0.085, decay: 0.09, filter: "bandpass", cutoff: [2200, 900], q: 1 },
      lead: { wave: "sawtooth", gain: 0.04, attack: 0.04, decay: 0.3, cutoff: 2800, spread: 9 },
    },
  },
  {
    name: "Techno",
    swing: 0,
    echo: 0.4,
    boom: 0.4,
    clap: true,
    changes: [
      [minor(F), minor(F), minor7(F), major7(Db)],
      [minor7(Bb), minor(F), major7(Db), major(Eb)],
    ],
    rows: {
      kick: fourOnTheFloor,
      snare: "....x..-....x.......x..-..-.x...",
      hats: "--x---o---x---o-",
      bass: ".111.111.111.118",
      chords: "x===============================",
      lead: ["x..x..x..x..x.x.", "x.xx.x.xx.x.xx.x", "..x..x.x..x..x.x"],
    },
    timbres: {
      bass: { wave: "sawtooth", gain: 0.27, attack: 0.008, decay: 0.09, cutoff: [420, 140], q: 2 },
      chords: { wave: "sawtooth", gain: 0.024, attack: 0.5, decay: 0.6, cutoff: [500, 1500], spread: 12 },
      lead: { wave: "square", gain: 0.06, decay: 0.1, cutoff: [3200, 700], q: 4 },
    },
  },
  {
    name: "Acid",
    swing: 0.07,
    echo: 0.3,
    boom: 0.26,
    clap: true,
    changes: [
      [minor7(E + 12), minor7(E + 12), major7(C), minor7(B)],
      [minor7(A), minor7(E + 12), minor7(A), major(D)],
    ],
    rows: {
      kick: fourOnTheFloor,
      snare: "....x.......x..-",
      hats: "x.o-x.x-x.o-x-x-",
      bass: "1181.13=1.8171=51181.15=8.1378=1",
      chords: "......x=......................x=",
      lead: ["....x=......x=x=", "x=....x=..x=....", "..x...x...x==..."],
    },
    timbres: {
      bass: { wave: "sawtooth", gain: 0.125, decay: 0.1, cutoff: [1700, 260], q: 13 },
      chords: { wave: "square", gain: 0.04, decay: 0.5, cutoff: [2400, 500], spread: 6 },
      lead: { wave: "sine", gain: 0.065, decay: 0.5 },
    },
  },
  {
    name: "Dub",
    swing: 0.26,
    echo: 0.75,
    boom: 0.36,
    clap: false,
    changes: [
      [minor(G), minor(C), minor(G), minor(D)],
      [major(Eb), minor(D), minor7(C), minor(G)],
    ],
    rows: {
      kick: "x.......x.......",
      snare: "........x...............x.....-.",
      hats: "-.x-..x.-.x-..o.",
      bass: "1==.1=3=5==...3=1==.1=5=3=1=....",
      chords: "....x.......x.......x.......x.x.",
      lead: ["x===..x=x=====..", "......x=x=x===..", "..x=x=....x====."],
    },
    timbres: {
      bass: { wave: "triangle", gain: 0.3, attack: 0.012, decay: 0.1, cutoff: 600 },
      chords: { wave: "sawtooth", gain: 0.1, decay: 0.12, filter: "bandpass", cutoff: [1500, 800], spread: 4 },
      lead: { wave: "square", gain: 0.03, attack: 0.03, decay: 0.15, cutoff: 1700, spread: 5 },
    },
  },
  {
    name: "Breaks",
    swing: 0.1,
    echo: 0.35,
    boom: 0.22,
    clap: false,
    changes: [
      [minor7(C), major7(Ab), major7(Eb), major(Bb)],
      [minor7(F), minor7(G), major7(Ab), major(Bb)],
    ],
    rows: {
      kick: "x.........x.....x.x.......x..-..",
      snare: "....x..-.-..x..-....x..-.-..x...",
      hats: "x.x.x.x-x.o.x.x-",
      bass: "1=====....1==.8.1=1===....5==7=.",
      chords: "x=========x=====",
      lead: ["x.x..x.x..x.x...", "..xx..x...x.x.x.", "x..x..x.x=...xx."],
    },
    timbres: {
      bass: { wave: "sawtooth", gain: 0.125, attack: 0.01, decay: 0.12, cutoff: [620, 240], spread: 14 },
      chords: { wave: "triangle", gain: 0.03, attack: 0.03, decay: 0.4, spread: 7 },
      lead: { wave: "sawtooth", gain: 0.08, decay: 0.2, cutoff: [4200, 600] },
    },
  },
];
