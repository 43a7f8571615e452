// The build panel: while it is open, a click uses the tool chosen in it.

import { on } from "./client.js";
import { check, element, elements, find, onAction } from "./dom.js";
import { listRooms } from "./rooms.js";
import { knock } from "./session.js";

/** @param {boolean} big */
function howToPlace(big) {
  const touch = matchMedia("(pointer: coarse)").matches;
  return `${touch ? "tap to aim and again to place" : "click to place"}${big ? "" : ", or drag a row"}.`;
}

function startSearch() {
  const search = find("#kind-search", HTMLInputElement);
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const choice of elements("[data-words]")) {
      choice.hidden = !words.every((word) => choice.dataset.words?.toLowerCase().includes(word));
    }
    for (const group of elements("#kinds fieldset")) {
      group.hidden = !group.querySelector("[data-words]:not([hidden])");
    }
    element("#no-kinds").hidden = elements("#kinds fieldset:not([hidden])").length > 0;
  });
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") {
      elements("[data-words]:not([hidden])")[0]?.click();
      element("#stage").focus();
    }
  });
}

/** @param {number} quarters */
function heightInWords(quarters) {
  return quarters === 0 ? "level" : `${Math.abs(quarters)}/4 ${quarters > 0 ? "up" : "down"}`;
}

/**
 * Lists the rooms that a portal can lead to, and the one that it does even if that has gone.
 * @param {HTMLSelectElement} select
 * @param {string} first
 */
async function offerRooms(select, first) {
  /** @type {(rooms: {name: string, title: string}[], chosen: string) => void} */
  const fill = (rooms, chosen) => {
    const missing = chosen && !rooms.some(({ name }) => name === chosen) ? [{ name: chosen, title: chosen }] : [];
    const all = [{ name: "", title: "Nowhere" }, ...missing, ...rooms];
    select.replaceChildren(...all.map(({ name, title }) => new Option(title, name, false, name === chosen)));
  };
  fill([], first);
  const rooms = await listRooms().catch(() => []);
  fill(rooms, select.value); // another portal may have been picked meanwhile
}

/**
 * @param {import("./client.js").Client} client
 * @param {import("./session.js").Session} session
 */
export function startBuilding(client, session) {
  const form = find("#build-form", HTMLFormElement);
  const unlock = find("#unlock-form", HTMLFormElement);
  const text = find('[name="text"]', HTMLTextAreaElement, form);
  const to = find('[name="to"]', HTMLSelectElement, form);
  let open = false;
  /** The kind of the object that is being changed. */
  let edited = "";

  const choose = () => {
    const chosen = find('[name="tool"]:checked', HTMLInputElement, form);
    const fields = new FormData(form);
    const mode = (open && !form.hidden && chosen.dataset.mode) || "walk";
    edited = mode === "edit" ? edited : "";
    const kind = edited ? element(`[name="tool"][value="${edited}"]`, form).dataset : chosen.dataset;
    const height = Number(fields.get("height"));
    text.maxLength = Number(kind.text ?? 0);
    element("#text-row").hidden = text.maxLength === 0;
    element("#to-row").hidden = !("leads" in kind);
    element("#height-row").hidden = mode !== "level";
    element("#colour-row").hidden = !(edited || ["place", "colour", "paint"].includes(mode));
    element("#height-shown").textContent = heightInWords(height);
    element('[data-action="apply"]').hidden = !edited;
    element("#tool-does").textContent = edited
      ? `${kind.label}: choose below, or click another thing.`
      : (chosen.dataset.does ?? `${kind.label}: ${howToPlace("big" in kind)}`);
    element("#stage").dataset.tool = mode;
    client.setTool(mode, chosen.value, fields.get("colour") ?? "", text.value, to.value, height);
  };
  form.addEventListener("input", choose);
  form.addEventListener("change", () => client.applyChoices());
  form.addEventListener("submit", (event) => event.preventDefault());
  startSearch();
  onAction("tag", (button) => {
    text.value = `${text.value} ${button.textContent}`.trim();
    choose();
    client.applyChoices();
  });
  // Leaving the field is what applies a text, and the button gives somewhere to go.
  onAction("apply", () => element("#stage").focus());
  onAction("turn", () => client.turnGhost());
  onAction("undo", () => client.stepBack(false));
  onAction("redo", () => client.stepBack(true));
  on("picked", (object) => {
    queueMicrotask(choose); // not from within the client's own call
    edited = object.kind;
    if (!edited) {
      return; // it has been let go of
    }
    if (element("#stage").dataset.tool === "copy") {
      check(form, "tool", object.kind);
    }
    check(form, "colour", object.colour);
    text.value = object.text;
    offerRooms(to, object.to);
  });
  on("panel", (name) => {
    open = name === "build";
    if (open) {
      offerRooms(to, to.value);
    }
    choose();
  });
  on("welcome", () => {
    edited = "";
    queueMicrotask(choose);
  });
  on("granted", ({ noBuilding }) => {
    unlock.hidden = noBuilding !== element("label", unlock).textContent;
    element("#no-building").textContent = noBuilding;
    element("#no-building").hidden = noBuilding === "" || !unlock.hidden;
    if (form.hidden !== (noBuilding !== "")) {
      form.hidden = !form.hidden;
      queueMicrotask(choose);
    }
  });

  unlock.addEventListener("submit", async (event) => {
    event.preventDefault();
    const error = element("#unlock-error");
    try {
      const answer = await knock(session.nick, find("#unlock-key", HTMLInputElement).value);
      error.textContent = answer.mayBuild ? "" : "That is not the builder key.";
      if (answer.mayBuild) {
        unlock.reset();
        await session.reconnect();
      }
    } catch {
      error.textContent = "The server could not be reached. Try again.";
    }
  });
}
