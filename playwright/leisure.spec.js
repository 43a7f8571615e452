import { expect, test } from "./support/test.js";

const propOf = async (visitor, id) => (await visitor.mr("props")).find((prop) => prop.id === id);

test("things are taken, carried, dropped, thrown and kicked, and the bar serves a glass that breaks", async ({
  visit,
}) => {
  const [ada, bo] = await Promise.all([visit("Ada"), visit("Bo")]);
  const seen = (id) => expect.poll(() => propOf(bo, id));
  await ada.mr("walk", 8, 7);
  const duck = await ada.mr("place", "duck", 10, 9);
  await ada.click(10, 9, 0.15);
  await seen(duck).toMatchObject({ state: "held", holder: "Ada" });
  await ada.click(7, 7);
  await seen(duck).toMatchObject({ x: 7, y: 7, holder: "Ada" });
  await ada.settle();
  await ada.offer("Rubber duck", "Put down").click();
  await seen(duck).toMatchObject({ state: "resting", holder: null });
  await expect(ada.offer("Rubber duck", "Pick up")).toBeVisible();
  await ada.page.keyboard.press("q");
  await ada.offer("Rubber duck", "Throw").click();
  await ada.click(3, 8);
  await expect.poll(() => propOf(bo, duck).then(({ state, x }) => state === "resting" && x < 5)).toBe(true);

  const ball = await ada.mr("place", "ball", 9, 7);
  await ada.click(9, 7, 0.2);
  await seen(ball).toMatchObject({ state: "moving" });
  await seen(ball).toMatchObject({ state: "resting" });
  await expect.poll(() => ada.mr("props")).toEqual(await bo.mr("props"));
  expect(await propOf(bo, ball)).not.toMatchObject({ x: 9, y: 7 });
  await ada.mr("remove", ball);

  await ada.mr("place", "bar", 8, 4);
  await ada.click(8, 4, 0.5);
  await ada.button("Sip").click();
  const glass = (await ada.mr("props")).find(({ kind }) => kind === "glass").id;
  await seen(glass).toMatchObject({ holder: "Ada" });
  await ada.page.keyboard.press("f");
  await seen(glass).toMatchObject({ state: "shattered" });
});

// Runs in the page. It notes when, by the machine's clock, each kick drum is to be heard.
function listen() {
  window.heard = { contexts: [], kicks: [] };
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.heard.contexts.push(this);
    }
  };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    window.heard.kicks.push(Date.now() + 1000 * (when - this.context.currentTime));
    start.call(this, when);
  };
}

test("two browsers hear the DJ's music on the same beat, and one mutes it", async ({ visit }) => {
  const prepare = (page) => page.addInitScript(listen);
  const [ada, bo] = await Promise.all(["Ada", "Bo"].map((nick) => visit(nick, undefined, { prepare })));
  const states = (visitor) => visitor.page.evaluate(() => window.heard.contexts.map(({ state }) => state));
  await ada.mr("place", "deck", 8, 4);
  await ada.click(8, 4, 0.5);
  await ada.page.getByRole("slider", { name: /^Tempo/ }).fill("80");
  await expect.poll(() => bo.mr("music")).toMatchObject({ tempo: 80 });
  for (const voice of ["Snare", "Hats", "Bass", "Chords", "Lead"]) {
    const { voices } = await bo.mr("music");
    await ada.page.getByRole("checkbox", { name: voice }).uncheck();
    await expect.poll(async () => (await ada.mr("music")).voices).toBeLessThan(voices);
    await expect.poll(async () => (await bo.mr("music")).voices).toBeLessThan(voices);
  }
  await ada.page.getByLabel("Techno").check();
  await expect.poll(() => ada.mr("music")).toMatchObject({ pattern: 2 });
  expect(await states(bo)).toEqual([]);
  await ada.button("Play").click();
  await expect.poll(() => bo.mr("music")).toEqual({ playing: true, tempo: 80, pattern: 2, voices: 1 });

  // Beats are 750 ms apart, so unrelated ones would seldom be this close four times running.
  const together = async () => {
    const [hers, his] = await Promise.all([ada, bo].map(({ page }) => page.evaluate(() => window.heard.kicks)));
    const beats = hers.filter((time, i) => i === 0 || time - hers[i - 1] > 100).slice(-5, -1);
    return beats.filter((time) => his.some((other) => Math.abs(other - time) < 40)).length;
  };
  await expect.poll(together).toBe(4);

  await bo.button("Mute").click();
  await expect.poll(() => states(bo)).toEqual(["suspended"]);
  expect(await states(ada)).toEqual(["running"]);
  await bo.button("Mute").click();
  await expect.poll(() => states(bo)).toEqual(["running"]);
  await ada.button("Stop").click();
  await expect.poll(() => bo.mr("music")).toMatchObject({ playing: false });
});

test("others see emotes and a chosen look, which lasts through a door and a reload", async ({ visit }) => {
  const frames = [];
  const prepare = (page) =>
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(payload)));
  const ada = await visit("Ada");
  const bo = await visit("Bo", undefined, { prepare });
  // Only the canvas shows a gesture, so this looks for its event: Posed, person 1, no seat.
  const gestured = async (gesture, act) => {
    frames.length = 0;
    await act();
    await expect.poll(() => Buffer.concat(frames).includes(Buffer.from([9, 1, 0, gesture]))).toBe(true);
  };
  const listed = bo.page.locator("#people-list .person", { hasText: "Ada" });
  await ada.button("Emote").click();
  await gestured(1, () => ada.button("Wave").click());
  await gestured(2, () => ada.page.keyboard.press("2"));
  await gestured(3, () => ada.button("Cheer").click());
  await ada.button("Raise hand").click();
  await expect(listed).toContainText("hand raised");
  await expect(ada.button("Raise hand")).toHaveAttribute("aria-pressed", "true");
  await ada.page.keyboard.press("4");
  await expect(listed).not.toContainText("hand raised");

  const wardrobe = ada.page.locator("#wardrobe");
  const colour = () => listed.evaluate((person) => getComputedStyle(person, "::before").backgroundColor);
  for (const [name, rgb] of [
    ["lime", "rgb(180, 245, 58)"],
    ["red", "rgb(255, 51, 72)"],
  ]) {
    await wardrobe.getByLabel(name).check();
    await expect.poll(colour).toBe(rgb);
  }
  await wardrobe.getByLabel("Cat").check();
  await ada.mr("go", "booth");
  await ada.page.reload();
  await ada.join("Ada");
  await ada.mr("go", "yard");
  await expect.poll(colour).toBe("rgb(255, 51, 72)");
  await expect(wardrobe.getByLabel("Cat")).toBeChecked();
});
