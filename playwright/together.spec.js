import { expect, test } from "./support/test.js";

const door = 1;
const chair = 2;

test("two people walk, talk, sit, open a door and build, and it outlasts kill -9", async ({ visit, server }) => {
  const ada = await visit("Ada");
  const bo = await visit("Bo");
  await expect(ada.log).toContainText("Bo joined");
  await expect(bo.page.locator(".tag.shown")).toHaveText(["Ada", "Bo"]);

  await ada.click(12, 9);
  await expect.poll(() => bo.where("Ada")).toEqual([12, 9]);

  await ada.page.keyboard.press("Enter");
  await ada.page.keyboard.type("Hello, Bo");
  await ada.page.keyboard.press("Enter");
  await expect(bo.log).toContainText("Ada Hello, Bo");
  await expect(bo.page.locator(".bubble.shown")).toHaveText("Hello, Bo");

  await ada.click(11, 5, 0.4);
  await expect.poll(() => bo.mr("people")).toContainEqual(expect.objectContaining({ nick: "Ada", seat: chair }));
  await bo.click(11, 5, 0.4);
  await expect(bo.page.locator("#refusal")).toHaveText("Someone is sitting there.");

  await bo.click(2, 2);
  await expect(bo.page.locator("#refusal")).toHaveText("There is no way there.");
  await bo.click(5, 3, 0.8);
  await expect.poll(() => ada.mr("objects")).toContainEqual(expect.objectContaining({ id: door, open: true }));
  await bo.click(2, 2);
  await expect.poll(() => ada.where("Bo")).toEqual([2, 2]);

  await ada.page.getByRole("button", { name: "Build" }).click();
  await ada.page.getByLabel("Sofa").check();
  await ada.hover(11, 6);
  await expect(ada.page.locator("#pointer-hint")).toHaveText("The table is in the way.");
  await ada.page.keyboard.press("r");
  await ada.click(8, 8);
  await expect.poll(() => bo.mr("objectAt", 8, 8)).toMatchObject({ kind: "sofa", rot: 1, id: 2 ** 20 });
  await ada.page.getByLabel("Rotate").check();
  await ada.click(8, 8, 0.4);
  await expect.poll(() => bo.mr("objectAt", 8, 8)).toMatchObject({ rot: 2 });
  await ada.page.getByLabel("Remove").check();
  await ada.click(11, 6, 0.6);
  await ada.click(7, 0, 1);
  await expect.poll(() => bo.mr("objectAt", 7, 0)).toBeNull();
  const built = await bo.mr("objects");
  expect(built.map(({ kind }) => kind)).toEqual(["door", "chair", "lamp", "sofa"]);

  await server.stop("SIGKILL");
  await expect(bo.page.locator("#connection")).toBeVisible();
  await server.start();
  const cy = await visit("Cy");
  expect(await cy.mr("objects")).toEqual(built);
  expect(await cy.mr("objectAt", 7, 0)).toBeNull();
  await expect(cy.log).toContainText("Ada Hello, Bo");
  await expect.poll(async () => (await cy.mr("people")).length).toBe(3);
  expect(await cy.where("Bo")).toEqual([2, 2]);
  await expect(bo.log.getByText("Hello, Bo")).toHaveCount(1);

  await ada.page.close();
  await expect(cy.log).toContainText("Ada left");
});

test("undo and redo work by button, key and console, and outlast a restart", async ({ visit, server }) => {
  const ada = await visit("Ada");
  const bo = await visit("Bo");
  const kindAt = async (x, y) => (await bo.mr("objectAt", x, y))?.kind;
  await ada.mr("place", "window", 7, 0);
  await ada.mr("remove", chair);
  await bo.mr("place", "crate", 12, 9);

  await ada.page.keyboard.press("Control+z");
  await expect.poll(() => kindAt(11, 5)).toBe("chair");
  await ada.page.getByRole("button", { name: "Build" }).click();
  await ada.page.getByRole("button", { name: "Undo", exact: true }).click();
  await expect.poll(() => kindAt(7, 0)).toBe("wall");
  await ada.page.keyboard.press("Control+z");
  await expect(ada.page.locator("#refusal")).toHaveText("You have nothing to undo.");
  await ada.page.keyboard.press("Control+Shift+Z");
  await expect.poll(() => kindAt(7, 0)).toBe("window");
  await ada.mr("undo");

  await server.stop("SIGKILL");
  await server.start();
  const cy = await visit("Cy");
  expect((await cy.mr("objects")).map(({ kind }) => kind)).toEqual(["door", "chair", "table", "lamp", "crate"]);
  expect(await cy.mr("objectAt", 7, 0)).toMatchObject({ kind: "wall" });
});

test("on a phone, a tap walks and two taps build", async ({ visit }) => {
  const ada = await visit("Ada", undefined, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  const tap = async (x, y) => {
    await ada.settle();
    const at = await ada.mr("pixel", x, y);
    await ada.page.touchscreen.tap(at.x, at.y);
  };
  await tap(9, 7);
  await expect.poll(() => ada.where()).toEqual([9, 7]);
  await ada.page.getByRole("button", { name: "Build" }).tap();
  await tap(7, 4);
  await ada.mr("say", "a round trip later");
  expect(await ada.mr("objectAt", 7, 4)).toBeNull();
  await tap(7, 4);
  await expect.poll(() => ada.mr("objectAt", 7, 4)).toMatchObject({ kind: "chair" });
});

test("speech bubbles do not cover each other, and markup stays text", async ({ visit }) => {
  const markup = '<img src=x onerror="throw 1">';
  const people = [await visit("<b>Ada</b>"), await visit("山田"), await visit("ليلى")];
  for (const person of people) {
    await person.mr("walk", 9, 9);
  }
  await Promise.all(people.map((person) => person.mr("say", `${markup} and a good many more words after it`)));
  const { page, log } = people[1];
  await expect(page.locator(".bubble.shown")).toHaveCount(3);
  const boxes = await page
    .locator(".bubble.shown")
    .evaluateAll((all) => all.map((bubble) => bubble.getBoundingClientRect().toJSON()));
  for (const [i, a] of boxes.entries()) {
    for (const b of boxes.slice(i + 1)) {
      expect(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top).toBe(true);
    }
  }
  await expect(log).toContainText(`<b>Ada</b> ${markup}`);
  await expect(page.locator("#log img, #log b, #labels img, #labels b, #people-list b")).toHaveCount(0);
});

test("the console drives the client, and rejects with the reason", async ({ visit }) => {
  const ada = await visit("Ada");
  expect(await ada.mr("me")).toMatchObject({ nick: "Ada", x: 8, y: 7, floor: 0, room: "yard" });
  expect(await ada.mr("path", [10, 6], [12, 7])).toEqual([
    [10, 6],
    [10, 7],
    [11, 7],
    [12, 7],
  ]);
  expect(await ada.mr("path", [8, 7], [2, 2])).toBeNull();
  const id = await ada.mr("place", "stool", 8, 8, { rot: 3 });
  await ada.mr("rotate", id);
  await ada.mr("use", id);
  expect(await ada.mr("me")).toMatchObject({ x: 8, y: 8, seat: id });
  expect(await ada.mr("objects")).toContainEqual({ id, kind: "stool", x: 8, y: 8, floor: 0, rot: 0 });
  await ada.mr("remove", id);

  await expect(ada.mr("remove", id)).rejects.toThrow("no longer there");
  await expect(ada.mr("place", "zeppelin", 8, 8)).rejects.toThrow('no kind called "zeppelin"');
  await expect(ada.mr("place", "crate", 264, 8)).rejects.toThrow("no floor");
  await expect(ada.mr("walk", 1.5, "2")).rejects.toThrow("whole number");
  await expect(ada.mr("look", "Nothing")).rejects.toThrow("no look");

  const flood = await ada.page.evaluate(async () => {
    const outcomes = await Promise.allSettled(Array.from({ length: 200 }, () => window.mr.say("x")));
    return [...new Set(outcomes.map(({ reason }) => reason?.message ?? "said"))];
  });
  expect(flood).toEqual(["said", "Too fast. Slow down a little."]);

  const help = await ada.mr("help");
  for (const call of await ada.page.evaluate(() => Object.keys(window.mr))) {
    expect(help).toContain(`mr.${call}`);
  }
});
