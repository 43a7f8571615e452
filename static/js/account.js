// The panel for claiming one's nickname, and for signing in and out.

import { element } from "./dom.js";
import { forgetDrafts, Pane } from "./pane.js";

/** @param {import("./session.js").Session} session */
export function startAccount(session) {
  /** @param {ParentNode} content */
  function offerNick(content) {
    const field = content.querySelector('[name="nick"]');
    if (field instanceof HTMLInputElement) {
      field.value ||= session.nick;
    }
  }

  /**
   * @param {HTMLFormElement} form
   * @param {ParentNode} content
   */
  function follow(form, content) {
    const { claimed = "" } = element("[data-claimed]", content).dataset;
    const did = form.action.split("/").pop();
    if (did === "sign-out") {
      forgetDrafts();
    }
    // Claiming the nick in use changes nothing that the room knows.
    if (did === "sign-in" || did === "sign-out" || (did === "claim" && claimed !== session.nick)) {
      session.nick = claimed || session.nick;
      session.reconnect();
    }
  }

  new Pane("account", offerNick, follow);
}
