// Keeps a page up to date by asking for it again.

import { morph } from "./morph.js";

const pollMillis = 2000;
const patienceMillis = 15_000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));

let latest = 0;
let timer = 0;
let pressed = false;

/**
 * Rows that arrive above what is being read must not push it down. Not every browser sees to that.
 * @param {() => void} change
 */
function holdingStill(change) {
  const candidates = scrollY > 0 ? [...page.querySelectorAll("li[data-key], h2, form, #map")] : [];
  const anchor = candidates.find((node) => node.getBoundingClientRect().top > 0);
  const before = anchor?.getBoundingClientRect().top ?? 0;
  change();
  const drift = anchor?.isConnected ? anchor.getBoundingClientRect().top - before : 0;
  if (Math.abs(drift) >= 1) {
    scrollBy(0, drift);
  }
}

/** @param {string} html */
function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [top, freshTop] = [document, fresh].map((one) => one.getElementById("top"));
  const freshPage = fresh.getElementById("page");
  if (!top || !freshTop || !freshPage) {
    throw new Error("That was not an admin page.");
  }
  document.title = fresh.title;
  holdingStill(() => {
    morph(top, freshTop);
    morph(page, freshPage);
  });
}

/** Brings the page up to date now. Of several at once, the last one counts. */
export async function refresh(address = page.dataset.poll || location.href) {
  const turn = ++latest;
  clearTimeout(timer);
  let failed = false;
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(patienceMillis) });
    const html = await response.text();
    if ([401, 403, 404].includes(response.status)) {
      location.reload(); // the role is gone, and the server's page says so
    } else if (turn === latest && !pressed) {
      show(html);
    }
  } catch {
    failed = true;
  }
  if (turn === latest) {
    offline.hidden = !failed;
    schedule();
  }
}

function poll() {
  if (getSelection()?.type === "Range" && !document.activeElement?.matches("input, textarea")) {
    schedule(); // they are copying something
  } else if (!document.hidden && (page.dataset.poll || !offline.hidden)) {
    refresh();
  }
}

function schedule() {
  clearTimeout(timer);
  timer = setTimeout(poll, pollMillis);
}

export function goLive() {
  // A menu that opens on a press may swallow the release.
  for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(type, ({ target }) => {
      pressed = type === "pointerdown" && !(target instanceof HTMLSelectElement);
    });
  }
  document.addEventListener("visibilitychange", poll);
  schedule();
}
