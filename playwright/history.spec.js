import { expect, test } from "./support/test.js";

test("one action reverts the 30 objects that one person has scattered among others' work", async ({ visit }) => {
  const [ada, bo, vandal] = await Promise.all(["Ada", "Bo", "Vandal"].map((nick) => visit(nick)));
  const scattered = new Set();
  for (let i = 0; i < 30; i++) {
    const [x, y] = [1 + (i % 10), 6 + 2 * Math.floor(i / 10)];
    scattered.add(await vandal.mr("place", ["crate", "plant", "barrel"][i % 3], x, y));
    if (i % 3 === 0) {
      await [ada, bo][i % 2].mr("place", "lamp", 1 + i / 3, 7 + 2 * (i % 2));
    }
    await vandal.page.waitForTimeout(i < 15 ? 0 : 100); // within the rate of commands
  }
  await expect.poll(async () => (await bo.mr("objects")).length).toBe(44);
  const all = await bo.mr("objects");

  await ada.page.keyboard.press("h");
  await ada.button("Revert all edits by Vandal").click();
  await expect(ada.page.locator("#history-said")).toHaveText(/^Reverted Vandal's work, with 30 edits/);
  await expect.poll(() => bo.mr("objects")).toEqual(all.filter(({ id }) => !scattered.has(id)));
});

test("the timeline shows who did what, and a rollback to a restore point can be undone", async ({ visit }) => {
  const [ada, bo] = await Promise.all([visit("Ada"), visit("Bo")]);
  const { page } = ada;
  const current = page.locator('#history-body [aria-current="true"]');
  await ada.mr("place", "sofa", 7, 9);
  await ada.button("Build").click();
  await ada.button("History").click();
  await expect(current).toContainText("Ada placed a sofa");
  await page.getByLabel("A name for this moment").fill("Cosy");
  await ada.button("Save").click();
  await expect(page.locator("#history-said")).toHaveText("The restore point is saved.");
  const cosy = await ada.mr("objects");

  await bo.mr("remove", 2);
  await bo.mr("place", "wall", 2, 7, { until: [5, 7] });
  await expect(current).toContainText("Bo placed 4 × wall");
  const spoilt = await bo.mr("objects");

  await ada.button("One step earlier").click();
  await expect(current).toContainText("Bo removed the chair");
  await expect(page.locator("#past")).toBeVisible();
  await page.getByLabel("The moment to show").fill("0");
  await expect(current).toHaveText("The room as it was made");
  await ada.button("Back to now").click();
  await expect(page.locator("#past")).toBeHidden();
  expect(await ada.mr("objects")).toEqual(spoilt);

  await page.getByRole("button", { name: /^Cosy/ }).click();
  await expect(current).toContainText("Ada placed a sofa");
  await ada.button("Roll back to this moment").click();
  await expect.poll(() => bo.mr("objects")).toEqual(cosy);
  await expect(current).toContainText("Ada rolled the room back, with 5 edits");
  await ada.button("Undo that").click();
  await expect.poll(() => bo.mr("objects")).toEqual(spoilt);
  await expect(current).toContainText("Ada undid a step");
});
