// The map of a large room's crowd. It lies as the room does on the screen.

import { on } from "./client.js";
import { element, find } from "./dom.js";

const canvas = find("#minimap canvas", HTMLCanvasElement);

/** @param {string} name */
const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);

/**
 * From tiles to the canvas's pixels.
 * @param {number} width
 * @param {number} depth
 */
function projection(width, depth) {
  const scale = canvas.width / (width + depth);
  return new DOMMatrix([scale, scale / 2, -scale, scale / 2, depth * scale, 0]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {DOMPoint} at
 * @param {number} radius
 */
function dot(pen, at, radius) {
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {import("./client.js").Client} client */
export function startMinimap(client) {
  const pen = canvas.getContext("2d");
  let toPixels = new DOMMatrix();
  /** @type {Path2D | null} */
  let things = null;
  on("edited", () => {
    things = null;
  });
  on("welcome", () => {
    things = null;
    element("#minimap").hidden = true;
  });

  function outlineThings() {
    const path = new Path2D();
    for (const { x, y } of client.objects()) {
      path.rect(x - 0.25, y - 0.25, 1.5, 1.5);
    }
    return path;
  }

  /** @param {import("./client.js").News["mapped"]} news */
  function draw({ width, depth, x, y, groups }) {
    if (!pen) {
      return;
    }
    element("#minimap").hidden = false;
    toPixels = projection(width, depth);
    things ??= outlineThings();
    pen.reset();
    pen.setTransform(toPixels);
    pen.fillStyle = colour("--raised");
    pen.fillRect(0, 0, width, depth);
    pen.fillStyle = colour("--muted");
    pen.globalAlpha = 0.35;
    pen.fill(things);
    pen.resetTransform();
    pen.fillStyle = colour("--accent");
    pen.globalAlpha = 0.7;
    let people = 0;
    for (let i = 0; i < groups.length; i += 3) {
      people += groups[i + 2];
      dot(pen, toPixels.transformPoint({ x: groups[i], y: groups[i + 1] }), 1 + 1.6 * Math.sqrt(groups[i + 2]));
    }
    pen.fillStyle = colour("--hot");
    pen.globalAlpha = 1;
    dot(pen, toPixels.transformPoint({ x, y }), 6);
    canvas.ariaLabel = `A map of the ${people} here. Click it to walk.`;
  }

  on("mapped", (news) => queueMicrotask(() => draw(news))); // not from within the client's own call
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const scale = canvas.width / canvas.clientWidth;
    const { x, y } = toPixels.inverse().transformPoint({ x: offsetX * scale, y: offsetY * scale });
    client.walkNear(Math.floor(x), Math.floor(y));
  });
}
