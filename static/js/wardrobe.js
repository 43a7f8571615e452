// Emotes, and the choice of colour and shape, which this browser remembers.

import { on } from "./client.js";
import { check, element, find, onAction } from "./dom.js";
import { lasting } from "./memory.js";

/** @param {import("./client.js").Client} client */
export function startWardrobe(client) {
  const form = find("#wardrobe", HTMLFormElement);
  const [colour, shape] = lasting.get("style").split(" ");
  client.dress(colour, Number(shape) || 0);

  /** @param {import("./client.js").Card} card */
  const show = (card) => {
    if (card.me) {
      check(form, "colour", card.colourName);
      check(form, "shape", String(card.shape));
      element('[data-gesture="hand"]').ariaPressed = String(card.hand);
    }
  };
  on("welcome", ({ people }) => people.forEach(show));
  on("dressed", show);
  form.addEventListener("change", () => {
    const fields = new FormData(form);
    lasting.set("style", `${fields.get("colour")} ${fields.get("shape")}`);
    client.dress(fields.get("colour"), Number(fields.get("shape")));
  });
  onAction("emote", (button) => client.emote(button.dataset.gesture));
}
