// The panel of letters.

import { on } from "./client.js";
import { lasting } from "./memory.js";
import { Pane } from "./pane.js";
import { refreshInbox, showUnread } from "./postmarks.js";

const { base = "" } = document.body.dataset;

/** @type {Pane | undefined} */
let pane;

/** @param {ParentNode} content */
function signAsGuest(content) {
  const from = content.querySelector('[name="from"]');
  if (from instanceof HTMLInputElement) {
    from.value ||= lasting.get("nick");
  }
}

export function startLetters() {
  const letters = new Pane("letters", signAsGuest);
  pane = letters;
  on("letters", ({ unread }) => {
    showUnread(letters.body, unread);
    refreshInbox(letters.body, letters.url).catch(() => {}); // the list stays as it was, and the mark is right
  });
}

/**
 * Opens the panel at a new letter.
 * @param {string} nick
 */
export function writeTo(nick) {
  pane?.visit(`${base}/letters/write?${new URLSearchParams({ to: nick })}`);
}
