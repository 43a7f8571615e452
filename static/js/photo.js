// Photo mode: the interface hides, the camera is free, and the canvas can be saved.

import { on } from "./client.js";
import { element, onAction } from "./dom.js";
import { closePanel } from "./panels.js";

/**
 * @param {Blob} picture
 * @param {string} name
 */
function download(picture, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(picture);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class Photo {
  active = false;
  #client;
  #screen;

  /**
   * @param {import("./client.js").Client} client
   * @param {import("./screen.js").Screen} screen
   */
  constructor(client, screen) {
    this.#client = client;
    this.#screen = screen;
    onAction("photo", () => this.toggle());
    onAction("shoot", () => this.shoot());
    // The canvas must be read in the same task that drew it.
    on("shutter", () => screen.canvas.toBlob((picture) => this.#save(picture), "image/png"));
  }

  toggle() {
    this.active = !this.active && this.#screen.drawing;
    closePanel();
    document.body.classList.toggle("photo", this.active);
    element("#photo-bar").hidden = !this.active;
    element("#photo-status").textContent = "";
    this.#client.setPhoto(this.active);
    element("#stage").focus();
  }

  shoot() {
    element("#photo-status").textContent = "Developing…";
    this.#client.shoot();
  }

  /** @param {Blob | null} picture */
  #save(picture) {
    element("#photo-status").textContent = picture ? "Saved." : "The browser could not make the picture.";
    if (picture) {
      const time = new Date().toISOString().slice(0, 19).replace(/\D/g, "-");
      download(picture, `maschinenraum-${document.body.dataset.room}-${time}.png`);
    }
  }
}
