// Sends forms without leaving the page, and puts the server's questions in a dialog.

import { refresh } from "./live.js";

/** @typedef {{text?: string, link?: string, question?: string, verb?: string, error?: string}} Outcome */

const toastMillis = 6000;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (byId("ask"));
const said = byId("said");
let toastTimer = 0;

/** An error stays until the next message, or a tap. @param {string} text */
function say(text, failed = false) {
  said.textContent = text;
  said.classList.toggle("alarm", failed);
  clearTimeout(toastTimer);
  if (text && !failed) {
    toastTimer = setTimeout(() => say(""), toastMillis);
  }
}

/** @param {Outcome} outcome @returns {Promise<boolean>} */
function ask({ question, text, verb, link }) {
  byId("question").textContent = question ?? text ?? "";
  byId("yes").textContent = verb ?? "";
  byId("yes").hidden = !question;
  byId("no").textContent = question ? "Cancel" : "Close";
  byId("secret").hidden = !link;
  /** @type {HTMLInputElement} */ (dialog.querySelector("input")).value = link ?? "";
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} [submitter] */
function fieldsOf(form, submitter) {
  const fields = new URLSearchParams();
  new FormData(form, submitter).forEach((value, name) => {
    fields.append(name, String(value));
  });
  return fields;
}

/** @param {string} address @param {URLSearchParams} body @returns {Promise<Outcome>} */
async function post(address, body) {
  try {
    return await (await fetch(address, { method: "POST", body, headers: { Accept: "application/json" } })).json();
  } catch {
    return { error: "The server did not answer, so that may not have been done. Try again." };
  }
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} submitter */
async function send(form, submitter) {
  const [address, fields] = [form.action, fieldsOf(form, submitter)];
  let outcome = await post(address, fields);
  if (outcome.question) {
    if (!(await ask(outcome))) {
      return;
    }
    fields.set("sure", "yes");
    outcome = await post(address, fields);
  }
  if (outcome.error) {
    say(outcome.error, true);
    return;
  }
  form.removeAttribute("data-typed");
  form.reset();
  const fold = form.closest("details");
  if (fold) {
    fold.open = false;
  }
  // A field that kept the focus would keep its form from being brought up to date.
  (fold?.querySelector("summary") ?? submitter)?.focus({ preventScroll: true });
  if (outcome.link) {
    ask(outcome);
  } else {
    say(outcome.text ?? "");
  }
  refresh();
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  // Over plain HTTP there is no clipboard to ask.
  const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  say(copied ? "The link is copied." : "The link is selected. Copy it from there.");
}

export function takeForms() {
  say(said.textContent ?? "");
  said.addEventListener("click", () => say(""));
  document.body.classList.toggle("shares", "share" in navigator);

  document.addEventListener("input", ({ target }) => {
    const form = /** @type {HTMLInputElement} */ (target).form;
    if (form?.matches("[data-instant]")) {
      history.replaceState(null, "", `?${fieldsOf(form)}`);
      refresh(location.href);
    } else {
      form?.setAttribute("data-typed", "");
    }
  });

  // Closing an action gives it up.
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (target instanceof HTMLDetailsElement && !target.open) {
        target.querySelector("form")?.removeAttribute("data-typed");
      }
    },
    true,
  );

  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches("[data-send]")) {
      return;
    }
    event.preventDefault();
    if (!form.hasAttribute("aria-busy")) {
      form.setAttribute("aria-busy", "true");
      await send(form, event.submitter);
      form.removeAttribute("aria-busy");
    }
  });

  document.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    const field = button?.closest(".copyable")?.querySelector("input");
    if (field && button?.matches("[data-copy]")) {
      copy(field);
    } else if (field) {
      navigator.share({ url: field.value }).catch(() => {}); // they changed their mind
    }
  });
}
