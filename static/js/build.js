// The build panel: while it is open, a click uses the tool chosen in it.

import { on } from "./client.js";
import { element, find, onAction } from "./dom.js";
import { knock } from "./session.js";

/**
 * @param {import("./client.js").Client} client
 * @param {import("./session.js").Session} session
 */
export function startBuilding(client, session) {
  const form = find("#build-form", HTMLFormElement);
  const unlock = find("#unlock-form", HTMLFormElement);
  let open = false;

  const choose = () => {
    const chosen = find('[name="tool"]:checked', HTMLInputElement, form);
    const fields = new FormData(form);
    const mode = open && !form.hidden ? chosen.dataset.mode : "walk";
    element("#sign-row").hidden = !("lettered" in chosen.dataset);
    element("#stage").dataset.tool = mode;
    client.setTool(mode, chosen.value, fields.get("colour") ?? "", fields.get("text") ?? "");
  };
  form.addEventListener("input", choose);
  form.addEventListener("submit", (event) => event.preventDefault());
  onAction("turn", () => client.turnGhost());
  onAction("undo", () => client.stepBack(false));
  onAction("redo", () => client.stepBack(true));
  on("panel", (name) => {
    open = name === "build";
    choose();
  });
  on("welcome", ({ mayBuild }) => {
    form.hidden = !mayBuild;
    unlock.hidden = mayBuild;
    queueMicrotask(choose); // not from within the client's own call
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
