// Shows the server's pages inside a panel, where their links and forms work without a page load.

import { on, tell } from "./client.js";
import { element, spareComposition } from "./dom.js";
import { showDates } from "./postmarks.js";
import { attempt, fragment } from "./server.js";

const { base = "" } = document.body.dataset;
const timeoutMillis = 30_000;

/** @type {Pane[]} */
const panes = [];

/**
 * Sends a form in its own encoding, and returns the page that it leads to. It fails with words that can be shown.
 * @param {HTMLFormElement} form
 */
async function send(form) {
  const fields = new FormData(form);
  const response = await fetch(form.action, {
    method: "POST",
    headers: { Accept: "application/json" },
    body: form.enctype.startsWith("multipart") ? fields : new URLSearchParams([...fields].map(([k, v]) => [k, `${v}`])),
    signal: AbortSignal.timeout(timeoutMillis),
  }).catch(() => null);
  if (!response?.ok && !response?.redirected) {
    const answer = await response?.json().catch(() => null);
    throw new Error(answer?.error ?? "The server could not be reached. Try again.");
  }
  return response;
}

/** Drops what was typed and not sent, for when somebody else may be at the keyboard. */
export function forgetDrafts() {
  for (const pane of panes) {
    pane.drafts.clear();
  }
}

/** The panel of a name, which shows the pages at and under the address of that name. */
export class Pane {
  /** The address that is showing. */
  url = "";
  /** @type {Map<string, [string, string][]>} The fields of unsent letters, by the address they were typed at. */
  drafts = new Map();

  #name;
  #prepare;
  #open = false;
  #wanted = "";
  /** Counts the pages asked for, so that a slow one cannot replace a later one. */
  #turn = 0;
  #note = Object.assign(document.createElement("p"), { className: "error", role: "alert" });

  /**
   * @param {string} name
   * @param {(content: ParentNode) => void} prepare Sees each page before it is shown.
   * @param {(form: HTMLFormElement, content: ParentNode) => void} [sent] Hears that a form has worked.
   */
  constructor(name, prepare, sent) {
    this.#name = name;
    this.#prepare = prepare;
    this.body = element(`#${name}-body`);
    panes.push(this);
    on("panel", (opened) => this.#toggle(opened === name));
    this.body.addEventListener("click", (event) => this.#follow(event));
    this.body.addEventListener("input", () => this.#keepDraft());
    this.body.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(/** @type {HTMLFormElement} */ (event.target), sent);
    });
  }

  /**
   * Opens the panel at an address.
   * @param {string} url
   */
  visit(url) {
    this.#wanted = url;
    tell("open", { panel: this.#name });
  }

  /** @param {boolean} open */
  #toggle(open) {
    this.#open = open;
    if (open) {
      this.#load(this.#wanted || (this.drafts.has(this.url) ? this.url : `${base}/${this.#name}`));
      this.#wanted = "";
    } else {
      this.#turn++;
      this.body.replaceChildren();
    }
  }

  /** @param {string} url */
  #load(url) {
    const turn = ++this.#turn;
    this.body.prepend(this.#note);
    return attempt(this.#note, async () => {
      const content = await fragment(url).catch((error) => {
        if (!this.body.querySelector(".post")) {
          this.url = ""; // the next opening starts afresh
        }
        throw error;
      });
      if (turn === this.#turn) {
        this.#show(url, content);
      }
    });
  }

  /**
   * @param {string} url
   * @param {DocumentFragment} content
   */
  #show(url, content) {
    this.url = url;
    this.#prepare(content);
    showDates(content);
    for (const input of content.querySelectorAll("input")) {
      spareComposition(input);
    }
    const focused = element(`#panel-${this.#name}`).contains(document.activeElement);
    this.body.replaceChildren(content);
    for (const [name, value] of this.drafts.get(url) ?? []) {
      const field = this.body.querySelector("textarea")?.form?.elements.namedItem(name);
      if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
        field.value = value;
      }
    }
    this.body.closest(".panel-body")?.scrollTo(0, 0);
    if (focused) {
      this.#focus();
    }
  }

  // What had the focus is gone. It goes to what is new, or else to where the typing starts.
  #focus() {
    const fields = [...this.body.querySelectorAll("input, textarea")].filter((field) => field.matches(":required"));
    const next =
      this.body.querySelector('[tabindex="-1"]') ??
      fields.find((field) => field.matches(":invalid") && !field.closest("details")) ??
      this.body.querySelector("textarea") ??
      this.body.querySelector("[aria-current]");
    (next instanceof HTMLElement ? next : element(`#panel-${this.#name}`)).focus({ preventScroll: true });
  }

  #keepDraft() {
    const letter = this.body.querySelector("textarea");
    if (letter?.form && letter.value) {
      const fields = [...new FormData(letter.form)];
      this.drafts.set(
        this.url,
        fields.map(([name, value]) => [name, String(value)]),
      );
    } else {
      this.drafts.delete(this.url);
    }
  }

  /** @param {MouseEvent} event */
  #follow(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) {
      return;
    }
    const pane = panes.find((other) => `${link.pathname}/`.startsWith(`${base}/${other.#name}/`));
    if (pane) {
      event.preventDefault();
      pane === this ? this.#load(link.pathname + link.search) : pane.visit(link.pathname + link.search);
    }
  }

  /**
   * A refusal leaves the form as it is, with the reason in it.
   * @param {HTMLFormElement} form
   * @param {(form: HTMLFormElement, content: ParentNode) => void} [sent]
   */
  async #submit(form, sent) {
    if (form.ariaBusy === "true") {
      return;
    }
    form.ariaBusy = "true";
    const [from, note] = [this.url, element(".error", form)];
    await attempt(note, async () => {
      const response = await send(form);
      if (form.querySelector("textarea")) {
        this.drafts.delete(from);
      }
      if (!response.ok) {
        throw new Error("That is done, but what follows could not be shown.");
      }
      const template = document.createElement("template");
      template.innerHTML = await response.text();
      sent?.(form, template.content);
      if (this.#open && this.url === from) {
        this.#turn++;
        this.#show(response.url, template.content);
      }
    });
    form.ariaBusy = "false";
    if (note.textContent) {
      note.scrollIntoView({ block: "nearest" });
    }
  }
}
