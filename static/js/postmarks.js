// What letters need alike in their own page and in the room's panel: dates, the unread mark and a fresh inbox.

import { element } from "./dom.js";
import { fragment } from "./server.js";

const inFull = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const today = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const thisYear = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });
const longAgo = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {Date} date */
function briefly(date) {
  const now = new Date();
  if (date.toDateString() === now.toDateString()) {
    return today.format(date);
  }
  return (date.getFullYear() === now.getFullYear() ? thisYear : longAgo).format(date);
}

/**
 * Puts times in the reader's zone, and shortens those in a list.
 * @param {ParentNode} within
 */
export function showDates(within) {
  for (const time of within.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    time.textContent = time.closest("li") ? briefly(date) : inFull.format(date);
  }
}

/**
 * Shows the count, and reports whether it is a new one.
 * @param {ParentNode} within
 * @param {number} unread
 */
export function showUnread(within, unread) {
  const mark = within.querySelector("[data-unread]");
  if (!(mark instanceof HTMLElement) || mark.dataset.unread === String(unread)) {
    return false;
  }
  mark.dataset.unread = String(unread);
  mark.hidden = unread === 0;
  element("span", mark).textContent = String(unread);
  return true;
}

/**
 * Fetches the inbox again if it is showing. Ticks and the focus stay where they were.
 * @param {ParentNode} within
 * @param {string} url
 */
export async function refreshInbox(within, url) {
  const selector = '[data-box="inbox"]';
  const shown = within.querySelector(selector);
  if (!shown) {
    return;
  }
  const fresh = [...element(selector, await fragment(url)).children];
  if (!shown.isConnected) {
    return;
  }
  /** @param {Element} control */
  const nameOf = (control) => control.getAttribute("href") ?? control.getAttribute("value") ?? control.tagName;
  const ticked = [...shown.querySelectorAll(":checked")].map(nameOf);
  const focused = shown.querySelector(":focus");
  shown.replaceChildren(...fresh);
  showDates(shown);
  for (const control of shown.querySelectorAll('a, button, [type="checkbox"]')) {
    if (control instanceof HTMLInputElement) {
      control.checked = ticked.includes(nameOf(control));
    }
    if (focused && control instanceof HTMLElement && nameOf(control) === nameOf(focused)) {
      control.focus({ preventScroll: true });
    }
  }
}
