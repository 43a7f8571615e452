// window.mr: the real client, driven from the browser's console.

import { setQuality } from "./looks.js";

/**
 * @typedef {object} Joined
 * @property {import("./client.js").Client} client
 * @property {import("./screen.js").Screen} screen
 * @property {import("./stats.js").Stats} stats
 */

const help = {
  "mr.ready": "Resolves once joined and, with a GPU, first drawn.",
  "mr.me()": "Your {nick, x, y, floor, room, seat}.",
  "mr.people()": "The same for everyone in the room.",
  "mr.objects()": "[{id, kind, x, y, floor, rot}], without the plan's own walls.",
  "mr.objectAt(x, y, floor?)": "The uppermost object on a tile, a plan's wall included, or null.",
  "mr.kinds()": "The names of what can be placed.",
  "mr.walk(x, y, floor?)": "Walks there, and resolves on arrival.",
  "mr.path([x, y], [x, y])": "The tiles that a walk would take, or null.",
  "mr.pixel(x, y, height?)": "Where a tile's middle is on the page, as {x, y}.",
  "mr.say(text)": "Says a line.",
  "mr.use(id)": "Walks there, then sits, opens or closes.",
  "mr.place(kind, x, y, {rot, floor, colour, text}?)": "Places an object, and gives its id.",
  "mr.rotate(id)": "Turns an object by a quarter.",
  "mr.remove(id)": "Removes an object.",
  "mr.undo()": "Takes back your latest edit.",
  "mr.redo()": "Makes again what you took back.",
  "mr.looks()": "[{name, base}].",
  "mr.look(name, options?)": "Switches look, with options such as {bloom: 0}, and resolves once drawn.",
  "mr.quality(name)": "Sets auto, low, medium or high, and resolves once drawn.",
  "mr.stats()": "What F3 shows.",
  "mr.help()": "This list.",
};

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} [least]
 * @param {number} [most]
 */
function whole(name, value, least = -(2 ** 31), most = 2 ** 31) {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    throw new Error(`${name} must be a whole number${least < 0 ? "" : ` from ${least} to ${most}`}.`);
  }
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function text(name, value) {
  if (typeof value !== "string") {
    throw new Error(`${name} must be a string.`);
  }
  return value;
}

/** @type {(x: unknown, y: unknown, floor?: unknown) => number[]} */
const tile = (x, y, floor) => [whole("x", x), whole("y", y), floor == null ? -1 : whole("floor", floor, 0, 255)];

/** @param {unknown} pair */
const pairTile = (pair) => (Array.isArray(pair) ? tile(pair[0], pair[1], pair[2]) : tile(null, null));

/** @param {unknown} id */
const objectId = (id) => whole("id", id, 0, 2 ** 32 - 1);

/**
 * Sends a command, and gives the id of the object that it concerned.
 * @param {(...args: any[]) => void} command
 * @param {...unknown} args
 * @returns {Promise<number | undefined>}
 */
function ask(command, ...args) {
  return new Promise((resolve, reject) => {
    command(...args, (/** @type {number} */ id, /** @type {string} */ refusal) =>
      refusal ? reject(new Error(refusal)) : resolve(id || undefined),
    );
  });
}

/**
 * @param {import("./screen.js").Screen} screen
 * @param {string} refusal
 */
function onceDrawn(screen, refusal) {
  return refusal ? Promise.reject(new Error(refusal)) : screen.drawn();
}

/** @type {Record<string, (joined: Joined, ...args: any[]) => unknown>} */
const calls = {
  me: ({ client }) => client.me(),
  people: ({ client }) => client.people(),
  objects: ({ client }) => client.objects(),
  objectAt: ({ client }, x, y, floor) => client.objectAt(...tile(x, y, floor)),
  kinds: ({ client }) => client.kinds(),
  walk: ({ client }, x, y, floor) => ask(client.walk, ...tile(x, y, floor)),
  path: ({ client }, from, to) => client.path(...pairTile(from), ...pairTile(to)),
  pixel: ({ client }, x, y, height = 0) => client.pixel(...tile(x, y), Number(height)),
  say: ({ client }, line) => ask(client.say, text("text", line)),
  use: ({ client }, id) => ask(client.use, objectId(id)),
  place({ client }, kind, x, y, options) {
    const { rot = 0, floor, colour = "", text: lettering = "" } = options ?? {};
    const looks = [text("kind", kind), text("colour", colour), text("text", lettering)];
    return ask(client.place, ...tile(x, y, floor), whole("rot", rot, 0, 3), ...looks);
  },
  rotate: ({ client }, id) => ask(client.rotate, objectId(id)),
  remove: ({ client }, id) => ask(client.remove, objectId(id)),
  undo: ({ client }) => ask(client.undo, false),
  redo: ({ client }) => ask(client.undo, true),
  looks: ({ client }) => client.looks(),
  look({ client, screen }, name, options) {
    const changes = Object.entries(options ?? {}).map(([key, value]) => `${key}=${value}`);
    return onceDrawn(screen, client.setLook(text("name", name), changes.join(" ")));
  },
  quality: ({ client, screen }, name) => onceDrawn(screen, setQuality(client, text("name", name))),
  stats: ({ stats }) => stats.read(),
};

/** @param {Promise<Joined>} joined */
export function offerConsole(joined) {
  /** @type {Record<string, unknown>} */
  const mr = {
    ready: joined.then(({ screen }) => screen.drawn()),
    async help() {
      const lines = Object.entries(help).map(([call, meaning]) => `${call}\n    ${meaning}`);
      console.info(lines.join("\n"));
      return lines.join("\n");
    },
  };
  for (const [name, call] of Object.entries(calls)) {
    mr[name] = async (/** @type {unknown[]} */ ...args) => call(await joined, ...args);
  }
  window.mr = mr;
}
