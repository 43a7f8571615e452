import { expect, test } from "./support/test.js";

const lobby = "/?gpu=off";
const doorToTower = 96;

// What someone's own browser says of them, and what another's does.
async function expectAgreed(walker, watcher, nick, place) {
  await expect.poll(() => walker.mr("me")).toMatchObject(place);
  await walker.settle();
  const me = await walker.mr("me");
  await expect.poll(async () => (await watcher.mr("people")).find((person) => person.nick === nick)).toEqual(me);
}

async function expectIn(visitor, room, title) {
  await expect(visitor.page.getByRole("heading", { level: 1, name: title })).toBeVisible();
  await expect(visitor.page).toHaveURL(new RegExp(`/(r/${room})?\\?gpu=off$`));
  expect(await visitor.mr("me")).toMatchObject({ room });
}

// Each way starts just inside the tower's door, and ends on its top floor.
const ways = {
  async stairs(visitor) {
    await visitor.button("Look at floor 3").click();
    await visitor.click(7, 4, 9); // one click, three floors up
  },

  async lift(visitor, watcher) {
    await visitor.click(5, 2, 1);
    await expect.poll(() => watcher.mr("people")).toContainEqual(expect.objectContaining({ riding: 1 }));
    await visitor.offer("Lift to floor", "3").click();
  },

  async paternoster(visitor, watcher) {
    await visitor.click(10, 3);
    await visitor.offer("Paternoster to floor", "3").click();
    await expect.poll(() => watcher.mr("people")).toContainEqual(expect.objectContaining({ riding: 2 }));
  },
};

test("three people go from the lobby to the top of the tower, each another way, and a fourth agrees", async ({
  visit,
}) => {
  const watcher = await visit("Watcher", "/r/tower?gpu=off");
  const climb = async (way) => {
    const visitor = await visit(way, lobby, { viewport: { width: 1400, height: 1000 } });
    let loads = 0;
    visitor.page.on("load", () => loads++);
    await visitor.zoomOut();
    await visitor.click(5, 7, 1);
    await expectIn(visitor, "tower", "Tower");
    await expect(visitor.page).toHaveURL(/\/r\/tower\?/);
    await expectAgreed(visitor, watcher, way, { x: 16, y: 12, floor: 0 });

    await ways[way](visitor, watcher);
    await expectAgreed(visitor, watcher, way, { floor: 3, riding: null });
    await expect(visitor.button("Look at floor 3, where you are")).toHaveAttribute("aria-pressed", "true");

    await visitor.page.goBack();
    await expectIn(visitor, "lobby", "Lobby");
    await expect(watcher.log).toContainText(`${way} left`);
    await visitor.page.goForward();
    await expectIn(visitor, "tower", "Tower");
    expect(loads).toBe(0);
  };
  await Promise.all(Object.keys(ways).map(climb));
});

test("a door leads back to its partner, and the rooms panel anywhere", async ({ visit }) => {
  const ada = await visit("Ada", "/r/tower?gpu=off");
  await ada.click(17, 12, 1);
  await expectIn(ada, "lobby", "Lobby");
  const door = (await ada.mr("objects")).find(({ id }) => id === doorToTower);
  await expect.poll(() => ada.where()).toEqual([door.x + 1, door.y]);

  await ada.page.keyboard.press("m");
  await ada.button("Roof garden").click();
  await expectIn(ada, "roof", "Roof garden");
  await expect(ada.page).toHaveTitle(/^Roof garden/);
});

test("a full or a missing room leaves you where you were, with the reason", async ({ visit }) => {
  const [ada, bo] = await Promise.all([visit("Ada"), visit("Bo", "/r/booth?gpu=off")]);
  await ada.mr("place", "portal", 10, 7, { to: "booth" });
  await ada.mr("place", "portal", 7, 9, { to: "attic" });
  for (const [x, y, reason] of [
    [7, 9, "There is no room of that name."],
    [10, 7, "Booth is full. Try again in a little while."],
  ]) {
    await ada.click(x, y, 0.8);
    await expect(ada.page.locator("#refusal")).toHaveText(reason);
    await expect.poll(() => ada.where()).not.toEqual([x, y]);
    await expectIn(ada, "yard", "Yard");
  }
  await ada.button("Rooms").click();
  await ada.button("Booth 1 here").click();
  await expect(ada.page.locator("#rooms-error")).toHaveText(/^Booth is full/);

  await bo.mr("go", "yard");
  await expect(ada.log).toContainText("Bo joined");
  await ada.button("Booth 1 here").click();
  await expectIn(ada, "booth", "Booth");
});
