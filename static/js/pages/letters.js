// The pages for letters and one's nickname work without this. It keeps their unread mark live, and their times local.

import { element, spareComposition } from "../dom.js";
import { lasting } from "../memory.js";
import { refreshInbox, showDates, showUnread } from "../postmarks.js";
import { request } from "../server.js";

// The server answers from memory. Asking holds no connection, of which a browser has few for each host.
const visibleMillis = 2000;
const hiddenMillis = 20_000;

const { base = "" } = document.body.dataset;
const title = document.title;
let timer = 0;
let stale = false;

/** @param {number} unread */
function showInTitle(unread) {
  document.title = unread > 0 ? `(${unread}) ${title}` : title;
}

async function look() {
  const { unread } = await (await request(`${base}/letters/unread`)).json();
  if (showUnread(document, unread)) {
    showInTitle(unread);
    element("#post-news").textContent = `Unread letters: ${unread}`;
    stale = true;
  }
  if (stale) {
    await refreshInbox(document, location.href);
    stale = false;
  }
}

async function watch() {
  await look().catch(() => {}); // the server may be restarting, and is asked again
  clearTimeout(timer);
  timer = setTimeout(watch, document.hidden ? hiddenMillis : visibleMillis);
}

showDates(document);
showInTitle(Number(element("[data-unread]").dataset.unread));
for (const field of document.querySelectorAll("input")) {
  spareComposition(field);
  if (field.name === "from" || field.name === "nick") {
    field.value ||= lasting.get("nick");
  }
}
document.addEventListener("visibilitychange", () => document.hidden || watch());
timer = setTimeout(watch, visibleMillis);
