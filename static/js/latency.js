// The latency panel, and telling the room what this page is looking at.

import { on } from "./client.js";
import { element, elements } from "./dom.js";

/** @param {number} millis */
const time = (millis) => `${millis.toFixed(millis < 10 ? 2 : 0)} ms`;

/** @param {import("./client.js").News["gauged"]} gauged */
function show({ hops, ...trips }) {
  for (const [name, millis] of Object.entries(trips)) {
    element(`[data-trip="${name}"]`).textContent = `${millis} ms`;
  }
  for (const [hop, row] of elements("#hops tr").entries()) {
    const { mean, longest } = hops[hop];
    const [meanCell, longestCell] = row.querySelectorAll("td");
    meanCell.textContent = time(mean);
    longestCell.textContent = time(longest);
  }
}

/** @param {import("./client.js").Client} client */
export function startLatency(client) {
  const attend = () => client.attend(document.hidden, !element("#panel-latency").hidden);
  on("panel", attend);
  document.addEventListener("visibilitychange", attend);
  attend();
  on("gauged", show);
}
