import { expectAccessible } from "./support/access.js";
import { expect, test } from "./support/test.js";

test.use({ serverEnv: { MR_ADMIN_KEY: "boss" } });

const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, timezoneId: "Asia/Tokyo" };

const button = (page, name) => page.getByRole("button", { name, exact: true });
const tab = (page, name) => page.getByRole("navigation", { name: "Admin pages" }).getByRole("link", { name });

async function report(visitor, nick, reason) {
  const sent = await visitor.page.request.post("/r/yard/person", { form: { action: "report", nick, reason } });
  expect(sent.ok()).toBe(true);
}

test("a host on a phone reads a report, deletes the line and bans", async ({ open, visit }) => {
  const [ada, bo] = [await visit("Ada"), await visit("Bo")];
  const { page } = await open("/admin/", phone);
  await page.getByLabel("Admin key").fill("boss");
  await button(page, "Open the admin pages").tap();
  await expect(page.getByText("Times are in Asia/Tokyo.")).toBeVisible();

  await bo.mr("say", "<b>boo</b>");
  await report(ada, "Bo", "He is rude");
  await page.getByRole("link", { name: "1 open report to read" }).tap();
  await expect(page.getByText("He is rude")).toBeVisible();

  await button(page, "Delete this line by Bo").tap();
  await expect(page.getByRole("dialog")).toContainText("“<b>boo</b>”");
  await button(page, "Cancel").tap();
  await expect(ada.log).toContainText("boo");
  await button(page, "Delete this line by Bo").tap();
  await button(page, "Delete").tap();
  await expect(ada.log).not.toContainText("boo");

  await page.getByText("They are put out").tap();
  await expect(page.getByText("It is shared with 1 person here now")).toBeVisible();
  await button(page, "Ban Bo").tap();
  await expect(page.getByRole("status")).toContainText("You banned Bo from the server for 1 day.");
  await expect(bo.page.getByText("You have been banned").first()).toBeVisible();
  await button(page, "Resolve").tap();
  await expect(page.getByText("There are none.")).toBeVisible();
  await tab(page, "Audit").tap();
  await expect(page.getByRole("listitem")).toContainText(["resolved a report", "banned Bo", "deleted a line by Bo"]);
});

test("a live page keeps typing, focus and scroll, and rests while hidden", async ({ open, visit }) => {
  const ada = await visit("Ada");
  const { page } = await open("/admin/rooms/yard?key=boss", { ...phone, prepare: (one) => one.clock.install() });
  const tick = (text) =>
    expect(async () => {
      await page.clock.runFor(2000);
      await expect(page.getByText(text)).toBeAttached({ timeout: 500 });
    }).toPass();
  await button(page, "Locked").tap();
  await expect(button(page, "Locked")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Make an invite").tap();
  await expect(page.getByLabel("Invite link")).toHaveValue(/\/r\/yard\?invite=\w+/);

  const field = page.getByLabel("Pinned announcement");
  await field.fill("Quiz at");
  await page.evaluate(() => scrollTo(0, 300));
  const before = await field.boundingBox();
  await page.request.post("/admin/do", { form: { do: "pin", room: "yard", text: "From elsewhere" } });
  await page.request.post("/admin/do", { form: { do: "slow", number: "5" } }); // this adds a line above
  await ada.mr("say", "news");
  await tick("news");
  await expect(field).toBeFocused();
  await expect(field).toHaveValue("Quiz at");
  expect(Math.abs((await field.boundingBox()).y - before.y)).toBeLessThan(2);

  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await hide(true);
  await page.evaluate(() => {
    const real = window.fetch;
    window.asked = 0;
    window.fetch = (...args) => ++window.asked && real(...args);
  });
  await page.clock.runFor(10_000);
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await hide(false);
  expect(await page.evaluate(() => window.asked)).toBe(1);
});

test("the map zooms and pans by touch, keys and mouse, and leads to a person", async ({ open, visit }) => {
  const ada = await visit("Ada");
  const { page } = await open("/admin/?key=boss", phone);
  const [map, ground] = [page.getByRole("group", { name: /^Map of Yard/ }), page.locator(".ground")];
  const box = () => ground.evaluate((path) => path.getBoundingClientRect().toJSON());
  const [whole, frame] = [await box(), await map.boundingBox()];
  const [x, y] = [frame.x + frame.width / 2, frame.y + frame.height / 2];
  const screen = await page.context().newCDPSession(page);
  const touch = async (...steps) => {
    for (const [i, offsets] of steps.entries()) {
      const touchPoints = offsets.map((dx, id) => ({ x: x + dx, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await touch([-30, 30], [-60, 60], [-90, 90]);
  await expect.poll(async () => (await box()).width / whole.width).toBeCloseTo(3, 1);
  const zoomed = await box();
  await touch([0], [30], [60]);
  await expect.poll(async () => (await box()).x - zoomed.x).toBeCloseTo(60, 0);
  await ada.mr("say", "news");
  await expect(page.getByText("news")).toBeAttached();
  expect((await box()).x - zoomed.x).toBeCloseTo(60, 0);

  await map.press("ArrowRight");
  expect((await box()).x - zoomed.x).toBeLessThan(50);
  await map.press("0");
  expect((await box()).width).toBeCloseTo(whole.width, 0);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await box()).width).toBeGreaterThan(whole.width * 1.2);
  await button(page, "Fit the map").tap();
  await map.getByRole("link", { name: "Ada" }).locator(".dot").tap();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ada");
});

test("forms work without scripts", async ({ open, visit }) => {
  const ada = await visit("Ada");
  await ada.mr("say", "oops");
  const { page } = await open("/admin/rooms/yard?key=boss", { javaScriptEnabled: false });
  await button(page, "Delete this line by Ada").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Are you sure?");
  await button(page, "Delete").click();
  await expect(page.getByRole("status")).toContainText("You deleted a line by Ada in Yard.");
  await expect(page.getByText("This line was erased.")).toBeVisible();
});

test("every page fits a phone, and axe finds nothing serious", async ({ open, visit }) => {
  const [ada, bo] = [await visit("Ada"), await visit("Bo")];
  await bo.mr("say", "w".repeat(200));
  await bo.mr("place", "crate", 3, 8);
  await report(ada, "Bo", "Too wide");
  const { page } = await open("/admin/", phone);
  const check = () => expectAccessible(page, page.url());
  await check();
  await page.goto("/admin/?key=boss");
  await page.request.post("/admin/do", { form: { do: "invite", room: "yard", minutes: "5" } });
  for (const path of ["", "rooms/yard", "reports", "history", "audit", "server", "people"]) {
    await page.goto(`/admin/${path}`);
    await check();
  }
  await page.getByLabel("Find by nick").fill("b");
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await page.getByRole("link", { name: "Bo" }).tap();
  await page.getByText("They are put out").tap();
  await check();
  await button(page, "Delete this line by Bo").tap();
  await expect(page.getByRole("dialog")).toBeVisible();
  await check();
});
