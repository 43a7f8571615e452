// Going from room to room without a page load: the address bar, and the panel of rooms.

import { ask, on, tell } from "./client.js";
import { element, onData } from "./dom.js";
import { closePanel } from "./panels.js";
import { attempt, fragment, request, roomPath } from "./server.js";

/** Returns each room's name and title. */
export async function listRooms() {
  const buttons = (await fragment(roomPath("/rooms"))).querySelectorAll("[data-room]");
  return [...buttons].map((button) => ({
    name: button.getAttribute("data-room") ?? "",
    title: element("bdi", button).textContent ?? "",
  }));
}

/** @param {import("./client.js").Client} client */
function followInAddress(client) {
  const page = document.body.dataset;
  history.replaceState({ room: page.room }, "");
  /** @param {"pushState" | "replaceState"} how */
  const record = (how) => history[how]({ room: page.room }, "", roomPath() + location.search);
  on("welcome", ({ room, title, crossed }) => {
    page.room = room;
    element("#room-title").textContent = title;
    element("#join h1").textContent = title;
    document.title = `${title} · Maschinenraum`;
    if (history.state?.room !== room) {
      record("pushState");
    }
    if (crossed && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      element("#stage").animate({ opacity: [0.15, 1] }, 350);
    }
  });
  window.addEventListener("popstate", async ({ state }) => {
    if (!state?.room || state.room === page.room) {
      return;
    }
    await ask(client.go, state.room).catch((error) => {
      record("replaceState");
      tell("refusal", { text: error.message, x: innerWidth / 2, y: innerHeight / 2 });
    });
  });
}

async function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await request(roomPath("/export"))).blob());
  link.download = `${document.body.dataset.room}.toml`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {import("./client.js").Client} client */
export function startRooms(client) {
  followInAddress(client);
  const body = element("#rooms-body");
  const error = element("#rooms-error");
  /** @param {string} room */
  const go = async (room) =>
    room === document.body.dataset.room ? closePanel() : ask(client.go, room).then(closePanel);
  on("panel", (name) => {
    if (name === "rooms") {
      attempt(error, async () => body.replaceChildren(await fragment(roomPath("/rooms"))));
    }
  });
  onData(body, "room", (room) => attempt(error, () => go(room)));
  onData(body, "do", (action) => {
    if (action === "export") {
      attempt(error, download);
    } else {
      client.act(action);
      closePanel();
    }
  });
  const reveal = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLDetailsElement && target.open) {
      target.scrollIntoView({ block: "nearest" });
    }
  };
  body.addEventListener("toggle", reveal, { capture: true });
  body.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    attempt(error, async () => {
      const made = await request(roomPath("/rooms"), new FormData(form));
      form.reset();
      await go((await made.json()).room);
    });
  });
}
