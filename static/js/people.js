// Who is here: the count, the list, name tags and speech bubbles.

import { on } from "./client.js";
import { element, stamp } from "./dom.js";

/**
 * @typedef {object} Label An element that floats over the room.
 * @property {HTMLElement} element
 * @property {number} width Zero until measured.
 * @property {number} height
 * @property {number} left
 * @property {number} top
 *
 * @typedef {object} Person
 * @property {import("./client.js").Card} card
 * @property {HTMLElement} row
 * @property {Label} tag
 * @property {Label | null} bubble
 * @property {number} x
 * @property {number} y
 * @property {boolean} inView
 */

const gap = 3;
const mostBubbles = 8;
const bubbleMillis = 5000;
const bubbleMillisPerCharacter = 45;
// Tags make way for each other only while that is cheap and keeps them near their heads.
const mostStackedTags = 40;

/** @type {Map<number, Person>} */
const people = new Map();
/** @type {Person[]} Those with a bubble, oldest first. */
let speakers = [];

/**
 * Finds someone by number, or for a line from before joining, by nick.
 * @param {number} who
 * @param {string} nick
 */
export function cardOf(who, nick) {
  return (people.get(who) ?? [...people.values()].find(({ card }) => card.nick === nick))?.card;
}

/**
 * @param {string} template
 * @param {Record<string, string>} slots
 * @param {import("./client.js").Card} card
 */
function stampFor(template, slots, card) {
  const made = stamp(template, slots);
  made.style.setProperty("--person", card.colour);
  made.classList.toggle("me", card.me);
  return made;
}

/**
 * @param {HTMLElement} made
 * @returns {Label}
 */
function float(made) {
  element("#labels").append(made);
  return { element: made, width: 0, height: 0, left: Number.NaN, top: 0 };
}

/** @param {import("./client.js").Card} card */
function add(card) {
  const row = stampFor("person-template", { nick: card.nick }, card);
  element("#people-list").append(row);
  const tag = float(stampFor("tag-template", { nick: card.nick }, card));
  people.set(card.who, { card, row, tag, bubble: null, x: 0, y: 0, inView: false });
  count();
}

/** @param {Person} person */
function silence(person) {
  person.bubble?.element.remove();
  person.bubble = null;
  speakers = speakers.filter((speaker) => speaker !== person);
}

/** @param {number} who */
function remove(who) {
  const person = people.get(who);
  if (person) {
    silence(person);
    person.row.remove();
    person.tag.element.remove();
    people.delete(who);
    count();
  }
}

function count() {
  element("#people-count").textContent = people.size === 1 ? "Just you" : `${people.size} here`;
}

/** @param {import("./client.js").Line} line */
function speak({ who, text, live }) {
  const person = people.get(who);
  if (!person || !live) {
    return;
  }
  silence(person);
  const bubble = float(stampFor("bubble-template", { text }, person.card));
  person.bubble = bubble;
  if (speakers.push(person) > mostBubbles) {
    silence(speakers[0]);
  }
  const expire = () => {
    if (person.bubble === bubble) {
      silence(person);
      arrange();
    }
  };
  setTimeout(expire, bubbleMillis + Math.min(text.length, 140) * bubbleMillisPerCharacter);
  arrange();
}

/**
 * Returns the lowest top, from the one given upwards, at which a label covers none of the others.
 * @param {Label} label
 * @param {number} left
 * @param {number} lowest
 * @param {Label[]} others
 */
function clearTop(label, left, lowest, others) {
  let top = lowest;
  for (let i = 0; i < others.length; i++) {
    const other = others[i];
    const sideways = left < other.left + other.width + gap && other.left < left + label.width + gap;
    if (sideways && top < other.top + other.height + gap && other.top < top + label.height + gap) {
      top = other.top - label.height - gap;
      i = -1;
    }
  }
  return top;
}

/**
 * @param {Label} label
 * @param {number} left
 * @param {number} top
 */
function move(label, left, top) {
  if (left !== label.left || top !== label.top) {
    label.element.style.transform = `translate(${left}px, ${top}px)`;
    label.left = left;
    label.top = top;
  }
}

/**
 * Puts a bubble above its speaker's tag, or where the screen's top is in the way, to one side.
 * @param {Person} speaker
 * @param {Label} bubble
 * @param {Label[]} placed
 */
function placeBubble(speaker, bubble, placed) {
  for (const shift of [0, -1, 1, -2, 2]) {
    const centred = speaker.x - bubble.width / 2 + shift * (bubble.width + gap);
    const left = Math.round(Math.max(gap, Math.min(centred, innerWidth - bubble.width - gap)));
    const top = clearTop(bubble, left, speaker.tag.top - bubble.height - 2 * gap, placed);
    if (top >= 0) {
      move(bubble, left, top);
      bubble.element.style.setProperty("--stem-left", `${speaker.x - left}px`);
      bubble.element.style.setProperty("--stem", `${shift === 0 ? speaker.tag.top - top - bubble.height : 0}px`);
      placed.push(bubble);
      return true;
    }
  }
  return false;
}

function arrange() {
  const everyone = [...people.values()];
  // All measuring comes before any moving, so that the page is laid out once at most.
  for (const label of everyone.flatMap(({ tag, bubble }) => (bubble ? [tag, bubble] : [tag]))) {
    label.width ||= label.element.offsetWidth;
    label.height ||= label.element.offsetHeight;
  }
  const inView = everyone.filter((person) => person.inView).sort((a, b) => b.y - a.y);
  /** @type {Label[]} */
  const placed = [];
  for (const { tag, x, y } of inView) {
    const left = Math.round(x - tag.width / 2);
    const top = Math.round(y - tag.height - gap);
    const stacked = inView.length <= mostStackedTags ? clearTop(tag, left, top, placed) : top;
    move(tag, left, top - stacked > 3 * tag.height ? top : stacked);
    placed.push(tag);
  }
  for (const person of everyone) {
    person.tag.element.classList.toggle("shown", person.inView);
  }
  for (const speaker of speakers.toReversed()) {
    const { bubble } = speaker;
    bubble?.element.classList.toggle("shown", speaker.inView && placeBubble(speaker, bubble, placed));
  }
}

export function startPeople() {
  on("welcome", (welcome) => {
    for (const who of [...people.keys()]) {
      remove(who);
    }
    welcome.people.forEach(add);
  });
  on("entered", add);
  on("left", ({ who }) => remove(who));
  on("line", speak);
  on("tags", (places) => {
    for (const person of people.values()) {
      person.inView = false;
    }
    for (let i = 0; i < places.length; i += 3) {
      const person = people.get(places[i]);
      if (person) {
        person.x = places[i + 1];
        person.y = places[i + 2];
        person.inView = true;
      }
    }
    arrange();
  });
}
