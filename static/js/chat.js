// The chat log and its input, and the room's announcement.

import { ask, on, tell } from "./client.js";
import { element, find, onAction, spareComposition, stamp } from "./dom.js";
import { thisTab } from "./memory.js";
import { cardOf, crowded, nicks } from "./people.js";
import { attempt, request, roomPath } from "./server.js";

const mostLines = 500;
const whisperTo = "to:";
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const input = find("#chat-input", HTMLInputElement);
const scope = find("#chat-scope", HTMLSelectElement);
const error = element("#chat-error");
const log = element("#log");
let following = true;

function follow() {
  if (following) {
    log.scrollTop = log.scrollHeight;
  }
}

/** @param {HTMLElement} line */
function append(line) {
  log.append(line);
  if (log.childElementCount > mostLines) {
    log.firstElementChild?.remove();
  }
  queueMicrotask(follow); // one layout for all the lines of a frame
}

/** @param {import("./client.js").Line} said */
function show({ who, nick, text, micros, live, scope: reach, to, forMe }) {
  const note = reach === "room" ? "" : reach === "nearby" ? "(nearby)" : forMe ? "whispers" : `to ${to}`;
  const line = stamp("line-template", { nick, scope: note, text });
  line.title = clock.format(micros / 1000);
  line.dataset.line = String(micros);
  line.classList.add(reach);
  line.classList.toggle("for-me", forMe);
  line.style.setProperty("--person", cardOf(who, nick)?.colour ?? "");
  append(line);
  if (forMe && live) {
    tell("sound", { name: "ding", strength: 0.5, pan: 0 });
    document.title = document.hidden ? `● ${document.title.replace("● ", "")}` : document.title;
  }
}

function startLog() {
  on("line", show);
  on("unsaid", ({ micros }) => log.querySelector(`[data-line="${micros}"]`)?.remove());
  on("welcome", ({ crossed }) => crossed && log.replaceChildren());
  on("entered", ({ nick }) => crowded() || append(stamp("notice-template", { nick, text: "joined" })));
  on("left", ({ nick }) => crowded() || append(stamp("notice-template", { nick, text: "left" })));
  // The last line stays in view when the log shrinks, as under a phone's keyboard.
  let height = 0;
  log.addEventListener("scroll", () => {
    following = log.clientHeight === height ? log.scrollHeight - log.scrollTop - height < 24 : following;
  });
  new ResizeObserver(() => {
    height = log.clientHeight;
    follow();
  }).observe(log);
  document.addEventListener("visibilitychange", () => {
    document.title = document.title.replace("● ", "");
  });
  log.addEventListener("click", ({ target }) => {
    const line = target instanceof Element ? target.closest("[data-line]") : null;
    if (!(line instanceof HTMLElement && target instanceof Element)) {
      return;
    }
    const nick = element(".nick", line).textContent ?? "";
    if (target.closest(".strike")) {
      attempt(error, () => request(roomPath("/person"), { action: "delete", nick, line: line.dataset.line ?? "" }));
    } else if (target.closest(".nick")) {
      tell("chosen", nick);
    }
  });
}

/**
 * Makes the next lines whispers, until another scope is chosen. That holds even
 * if the person leaves, so that nothing meant for them goes to the room.
 * @param {string} nick
 */
export function whisper(nick) {
  scope.options[2] = new Option(`To ${nick}`, whisperTo + nick, false, true);
  scope.dispatchEvent(new Event("change"));
  input.focus();
}

/** @param {string} nick */
export function mention(nick) {
  input.value = `${input.value} @${nick} `.trimStart();
  input.focus();
}

/**
 * Returns whom a line is for: null for the room, "" for those nearby, or a nick.
 * @param {string} typed
 * @returns {{to: string | null, text: string}}
 */
function address(typed) {
  const [, rest] = typed.match(/^\s*\/(?:w|whisper|msg|pm|dm|tell)\s+@?(.*)/is) ?? [];
  if (rest === undefined) {
    return {
      to: scope.value === "room" ? null : scope.value === "nearby" ? "" : scope.value.slice(whisperTo.length),
      text: typed,
    };
  }
  const fitting = nicks().filter((nick) => `${rest} `.toLowerCase().startsWith(`${nick.toLowerCase()} `));
  const to = fitting.sort((a, b) => b.length - a.length)[0] ?? (rest.split(" ")[0] || "?");
  return { to, text: rest.slice(to.length) };
}

/** @param {KeyboardEvent} event */
function complete(event) {
  const [begun] = input.value.match(/@[^@]+$/) ?? [];
  const nick = begun && nicks().find((one) => `@${one}`.toLowerCase().startsWith(begun.toLowerCase()));
  if (event.key === "Tab" && !event.shiftKey && begun && nick) {
    event.preventDefault();
    input.value = `${input.value.slice(0, -begun.length)}@${nick} `;
  }
}

/** @param {import("./client.js").Client} client */
function startInput(client) {
  spareComposition(input);
  // A draft comes back with its audience, or a whisper would go to the room.
  const keepDraft = () => {
    thisTab.set("draft", input.value);
    thisTab.set("audience", input.value && scope.value);
  };
  const audience = thisTab.get("audience");
  if (audience.startsWith(whisperTo)) {
    whisper(audience.slice(whisperTo.length));
  } else {
    scope.value = audience || "room";
  }
  input.value ||= thisTab.get("draft");
  scope.addEventListener("change", keepDraft);
  input.addEventListener("keydown", complete);
  input.addEventListener("input", () => {
    error.textContent = "";
    keepDraft();
  });
  element("#chat-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = input.value;
    if (typed.trim() === "") {
      element("#stage").focus();
      return;
    }
    input.value = "";
    following = true;
    const { to, text } = address(typed);
    await attempt(error, () => (to === null ? ask(client.say, text) : ask(client.murmur, to, text)));
    if (error.textContent) {
      input.value = `${typed} ${input.value}`.trim();
    }
    keepDraft();
  });
}

function startRules() {
  let timer = 0;
  let dismissed = "";
  on("granted", ({ mutedUntil, slow, pinned }) => {
    const usual = slow ? `One line every ${slow} s` : "Say something";
    const left = mutedUntil - Date.now();
    input.placeholder = left > 0 ? "You are muted for now" : usual;
    clearTimeout(timer);
    timer = setTimeout(() => input.setAttribute("placeholder", usual), Math.min(left, 2 ** 30));
    if (element("#pinned-text").textContent !== pinned) {
      element("#pinned-text").textContent = pinned;
    }
    element("#pinned").hidden = pinned === "" || pinned === dismissed;
  });
  onAction("unpin", () => {
    dismissed = element("#pinned-text").textContent ?? "";
    element("#pinned").hidden = true;
  });
}

/** @param {import("./client.js").Client} client */
export function startChat(client) {
  startLog();
  startInput(client);
  startRules();
}
