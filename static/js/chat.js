// The chat log and its input.

import { on } from "./client.js";
import { element, find, spareComposition, stamp } from "./dom.js";
import { thisTab } from "./memory.js";
import { cardOf } from "./people.js";

const mostLines = 500;
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {HTMLElement} line */
function append(line) {
  const log = element("#log");
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
  log.append(line);
  if (log.childElementCount > mostLines) {
    log.firstElementChild?.remove();
  }
  if (following) {
    log.scrollTop = log.scrollHeight;
  }
}

/** @param {import("./client.js").Client} client */
export function startChat(client) {
  on("line", ({ who, nick, text, millis }) => {
    const line = stamp("line-template", { nick, text });
    line.title = clock.format(millis);
    line.style.setProperty("--person", cardOf(who, nick)?.colour ?? "");
    append(line);
  });
  on("welcome", ({ crossed }) => crossed && element("#log").replaceChildren());
  on("entered", ({ nick }) => append(stamp("notice-template", { nick, text: "joined" })));
  on("left", ({ nick }) => append(stamp("notice-template", { nick, text: "left" })));

  const input = find("#chat-input", HTMLInputElement);
  const error = element("#chat-error");
  spareComposition(input);
  input.value ||= thisTab.get("draft");
  input.addEventListener("input", () => {
    error.textContent = "";
    thisTab.set("draft", input.value);
  });

  element("#chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value;
    if (text.trim() === "") {
      element("#stage").focus();
      return;
    }
    input.value = "";
    client.say(text, (/** @type {number} */ _, /** @type {string} */ refusal) => {
      error.textContent = refusal;
      if (refusal) {
        input.value = `${text} ${input.value}`.trim();
      }
      thisTab.set("draft", input.value);
    });
    element("#log").scrollTop = element("#log").scrollHeight;
  });
}
