import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "./support/test.js";

const choose = (visitor, label) => visitor.page.getByRole("radio", { name: label, exact: true }).check();

async function exported(visitor) {
  await visitor.button("Rooms").click();
  const download = visitor.page.waitForEvent("download");
  await visitor.button("Save as a room file").click();
  return download;
}

test("the tools search, colour, move, copy, edit, drag and paint, and the export loads back the same", async ({
  visit,
  server,
}) => {
  const [ada, bo] = await Promise.all([visit("Ada"), visit("Bo")]);
  const { page } = ada;
  const seen = (x, y) => expect.poll(() => bo.mr("objectAt", x, y));
  await ada.zoomOut();
  await page.keyboard.press("b");
  expect(await page.locator("#kinds").getByRole("radio").count()).toBeGreaterThanOrEqual(40);

  const search = page.getByLabel("Search the things");
  const find = async (words) => {
    await search.fill(words);
    await search.press("Enter");
  };
  await search.fill("zeppelin");
  await expect(page.getByText("Nothing is called that.")).toBeVisible();
  await find("barr");
  await expect(page.locator("#kinds").getByRole("radio")).toHaveCount(1);
  await ada.click(3, 9);
  await seen(3, 9).toMatchObject({ kind: "barrel" });

  await choose(ada, "Colour");
  await choose(ada, "red");
  await ada.click(3, 9, 0.5);
  await seen(3, 9).toMatchObject({ colour: "red" });
  await choose(ada, "Move");
  await ada.click(3, 9, 0.5);
  await ada.click(1, 7);
  await seen(1, 7).toMatchObject({ kind: "barrel", id: 2 ** 20 });
  await seen(3, 9).toBeNull();
  await choose(ada, "Copy");
  await ada.click(1, 7, 0.5);
  await ada.click(1, 10);
  await seen(1, 10).toMatchObject({ kind: "barrel", colour: "red" });

  await find("board signs");
  await page.getByLabel("Its text").fill("Tea at");
  await ada.click(8, 2);
  await seen(8, 2).toMatchObject({ kind: "board", text: "Tea at" });
  await find("portal");
  await page.getByLabel("Leads to").selectOption("Tower");
  await ada.click(13, 9);
  await seen(13, 9).toMatchObject({ kind: "portal", to: "tower" });

  await choose(ada, "Edit");
  await ada.click(13, 9, 0.8);
  await page.getByLabel("Leads to").selectOption("Roof garden");
  await seen(13, 9).toMatchObject({ to: "roof" });
  await ada.click(8, 2, 0.8);
  await ada.button("#clock").click();
  await seen(8, 2).toMatchObject({ text: "Tea at #clock" });
  await page.getByLabel("Its text").fill("Grüße\naus Köln");
  await ada.button("Put this text on it").click();
  await seen(8, 2).toMatchObject({ text: "Grüße\naus Köln" });
  await page.getByLabel("Its text").fill("Kept");
  await page.keyboard.press("Escape");
  await seen(8, 2).toMatchObject({ text: "Kept" });
  await expect(page.getByLabel("Its text")).toBeHidden();

  await choose(ada, "Paint");
  await choose(ada, "green");
  await ada.drag([3, 7], [5, 8]);
  await choose(ada, "Height");
  await page.getByRole("slider", { name: /^Height/ }).fill("3");
  await ada.drag([5, 8], [6, 9]);
  await expect.poll(() => bo.mr("path", [7, 9], [6, 9])).toBeNull();
  await find("wall");
  await ada.drag([10, 8], [14, 8]);
  for (let x = 10; x <= 14; x++) {
    await seen(x, 8).toMatchObject({ kind: "wall" });
  }
  await page.keyboard.press("Control+z");
  await seen(10, 8).toBeNull();
  await seen(14, 8).toBeNull();
  await page.keyboard.press("Control+y");
  await seen(12, 8).toMatchObject({ kind: "wall" });

  const folder = mkdtempSync(join(tmpdir(), "maschinenraum-rooms-"));
  const download = await exported(ada);
  expect(download.suggestedFilename()).toBe("yard.toml");
  await download.saveAs(join(folder, "copy.toml"));
  const file = readFileSync(join(folder, "copy.toml"), "utf8");
  expect(file).toContain("#....33");
  expect(file).toMatch(/^[#.]\.\.ggg/m);

  const unnumbered = async (visitor) => (await visitor.mr("objects")).map(({ id: _, ...rest }) => rest);
  const built = await unnumbered(bo);
  await Promise.all([ada.page.close(), bo.page.close(), server.stop("SIGTERM")]);
  server.env = { MR_ROOMS: folder };
  await server.start();
  const cy = await visit("Cy", "/r/copy?gpu=off");
  expect(await unnumbered(cy)).toEqual(built);
  expect(readFileSync(await (await exported(cy)).path(), "utf8")).toBe(file);
  rmSync(folder, { recursive: true });
});

test("a room made from a template is entered at once, and outlasts kill -9", async ({ visit, server }) => {
  const ada = await visit("Ada");
  await ada.button("Rooms").click();
  await ada.page.getByText("Make a new room").click();
  await ada.page.getByLabel("The new room's name").fill("Café Größenwahn");
  await ada.page.getByRole("radio", { name: /^Café/ }).check();
  await ada.button("Make it, and go there").click();
  await expect(ada.page).toHaveURL(/\/r\/cafe-grossenwahn\?gpu=off$/);
  const { x, y } = await ada.mr("me");
  await ada.mr("place", "mirrorball", x, y);
  const objects = await ada.mr("objects");
  expect(objects.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["table", "mirrorball"]));

  await server.stop("SIGKILL");
  await server.start();
  const bo = await visit("Bo", "/r/cafe-grossenwahn?gpu=off");
  await expect(bo.page.locator("#room-title")).toHaveText("Café Größenwahn");
  expect(await bo.mr("objects")).toEqual(objects);
  await expect.poll(async () => (await bo.mr("people")).length).toBe(2);
});
