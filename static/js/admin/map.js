// Pans and zooms the map. The view is kept in style properties, which a refresh leaves alone.

const mostZoom = 16;
const zoomStep = 1.5;
const panStep = 30;
const namesFrom = 2.2; // pixels to a unit
const tapSlack = 6; // pixels

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {HTMLElement} map */
export function steerMap(map) {
  const svg = /** @type {SVGSVGElement} */ (map.querySelector("svg"));
  const { width, height } = svg.viewBox.baseVal;
  const view = { x: 0, y: 0, zoom: 1 };
  /** @type {Map<number, DOMPoint>} */
  const fingers = new Map();
  let travelled = 0;

  const pixelsPerUnit = () => svg.getScreenCTM()?.a || 1;
  /** @param {{clientX: number, clientY: number}} event */
  const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  /** @param {number} value @param {number} reach */
  const within = (value, reach) => Math.max(-reach, Math.min(reach, value));

  /** Zooms about a point, and then pans. */
  function move(factor = 1, about = new DOMPoint(), dx = 0, dy = 0) {
    const zoom = Math.max(1, Math.min(mostZoom, view.zoom * factor));
    view.x = within(about.x + ((view.x - about.x) * zoom) / view.zoom + dx, (width / 2) * (zoom - 1));
    view.y = within(about.y + ((view.y - about.y) * zoom) / view.zoom + dy, (height / 2) * (zoom - 1));
    view.zoom = zoom;
    map.style.setProperty("--view", `translate(${view.x}px, ${view.y}px) scale(${zoom})`);
    map.style.setProperty("--pixel", String(1 / (zoom * pixelsPerUnit())));
    map.style.setProperty("--names", zoom > 1 && zoom * pixelsPerUnit() >= namesFrom ? "1" : "0");
    map.toggleAttribute("data-zoomed", zoom > 1);
  }

  /** @param {string} key */
  function press(key) {
    const factor = { "+": zoomStep, "=": zoomStep, "-": 1 / zoomStep, 0: 0 }[key];
    const [dx, dy] = arrows[key] ?? [0, 0];
    move(factor, undefined, dx * panStep, dy * panStep);
    return factor !== undefined || key in arrows;
  }

  function grip() {
    const [a, b = a] = fingers.values();
    return { middle: new DOMPoint((a.x + b.x) / 2, (a.y + b.y) / 2), spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) {
      fingers.clear();
      travelled = 0;
    }
    if (event.button === 0) {
      fingers.set(event.pointerId, pointOf(event));
    }
  });
  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) {
      return;
    }
    const before = grip();
    fingers.set(event.pointerId, pointOf(event));
    const after = grip();
    const [dx, dy] = [after.middle.x - before.middle.x, after.middle.y - before.middle.y];
    travelled += Math.hypot(dx, dy) * pixelsPerUnit();
    move(after.spread / before.spread, before.middle, dx, dy);
  });
  addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
  addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  svg.addEventListener("dragstart", (event) => event.preventDefault());
  svg.addEventListener("click", (event) => {
    if (travelled > tapSlack && event.detail > 0) {
      event.preventDefault(); // a drag that ended on a person
    }
  });
  svg.addEventListener(
    "wheel",
    (event) => {
      // With all of the map in view, the wheel goes on down the page.
      if (view.zoom > 1 || event.deltaY < 0) {
        event.preventDefault();
        move(2 ** (-event.deltaY / (event.deltaMode ? 9 : 300)), pointOf(event));
      }
    },
    { passive: false },
  );
  map.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event.key)) {
      event.preventDefault();
    }
  });
  map.addEventListener("click", ({ target }) => press(/** @type {HTMLElement} */ (target).dataset.zoom ?? ""));
  // The keyboard can reach someone who is out of view.
  map.addEventListener("focusin", ({ target }) => {
    if (target instanceof SVGAElement && target.matches(":focus-visible")) {
      const box = target.getBoundingClientRect();
      const at = pointOf({ clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 });
      move(1, undefined, -at.x, -at.y);
    }
  });
  new ResizeObserver(() => move()).observe(map);
}
