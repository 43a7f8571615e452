import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, test } from "./support/test.js";
import { difference, expectNeon, share } from "./support/visitor.js";

test("the menu shows 52 looks in six groups, each can be adjusted, and the choice is remembered", async ({ visit }) => {
  const ada = await visit("Ada", "/r/yard?gpu=webgl2", { viewport: { width: 660, height: 400 } });
  const menu = ada.page.getByRole("region", { name: "Looks" });
  const previews = ada.page.waitForResponse(/looks\.jpg/);
  await ada.page.keyboard.press("l");
  expect((await previews).ok()).toBe(true);
  await expect(menu.locator("h3")).toHaveCount(6);
  await expect(menu.locator(".card")).toHaveText((await ada.mr("looks")).map(({ name }) => name));
  await expect(menu.locator(".card")).toHaveCount(52);

  const blue = (r, g, b) => b > 100 && b > g && g > r;
  await menu.getByRole("button", { name: "Blueprint" }).click();
  expect(share(await ada.picture(), blue)).toBeGreaterThan(0.8);

  await menu.getByText("Adjust Blueprint").click();
  await menu.getByLabel("Saturation").fill("0");
  await menu.getByLabel("Edge theme").selectOption("dashed");
  await menu.getByLabel("Medium").check();
  expect(share(await ada.picture(), blue)).toBe(0);

  await ada.page.reload();
  await ada.join("Ada");
  expect(await ada.mr("stats")).toMatchObject({ look: "Blueprint", quality: "medium" });
  expect(share(await ada.picture(), blue)).toBe(0);
  await ada.page.keyboard.press("l");
  await menu.getByRole("button", { name: "Undo my adjustments" }).click();
  expect(share(await ada.picture(), blue)).toBeGreaterThan(0.8);
});

for (const backend of ["webgpu", "webgl2"]) {
  test(`photo mode hides the interface, frees the camera and saves a PNG on ${backend}`, async ({ visit }) => {
    const ada = await visit("Ada", `/?gpu=${backend}`, { viewport: { width: 320, height: 240 } });
    const before = await ada.picture();
    const start = await ada.where();
    await ada.page.keyboard.press("p");
    await expect(ada.page.locator("#toolbar")).toBeHidden();
    await expect(ada.chat).toBeHidden();
    await ada.page.mouse.move(100, 60);
    await ada.page.mouse.down();
    await ada.page.mouse.move(220, 80);
    await ada.page.mouse.up();
    await expect.poll(() => ada.mr("stats")).toMatchObject({ quality: "photo", samples: 4, gi: backend === "webgpu" });
    expect(difference(before, await ada.picture())).toBeGreaterThan(10);

    const saved = ada.page.waitForEvent("download");
    await ada.page.getByRole("button", { name: "Save PNG" }).click();
    const photo = PNG.sync.read(readFileSync(await (await saved).path()));
    expect([photo.width, photo.height]).toEqual([640, 480]);
    expectNeon(photo);

    await ada.page.keyboard.press("Escape");
    await expect(ada.page.locator("#toolbar")).toBeVisible();
    expect(await ada.where()).toEqual(start);
  });
}

test("F3 shows the frame's figures", async ({ visit }) => {
  const ada = await visit("Ada", "/r/yard?gpu=webgpu", { viewport: { width: 320, height: 240 } });
  await ada.page.keyboard.press("F3");
  await ada.mr("walk", 12, 9);
  for (const figure of [
    /BackendWebGPU/,
    /Ping\d+ ms/,
    /Frame time[\d.]+ ms/,
    /Draws\d+/,
    /Uploaded[\d.]+ .iB/,
    /GPU: scene[\d.]+ ms/,
  ]) {
    await expect(ada.page.locator("#stats")).toContainText(figure);
  }
});
