import { expect, test } from "./support/test.js";

test.use({ serverEnv: { MR_ADMIN_KEY: "skeleton" } });

const asHost = "/r/yard?gpu=off&key=skeleton";

async function openCard(visitor, nick) {
  await visitor.page.locator('[data-panel="people"]').click();
  await visitor.page.getByRole("list", { name: "In this room" }).getByRole("button", { name: nick }).click();
  await expect(visitor.page.locator(".card-name")).toHaveText(nick);
}

async function say(visitor, text) {
  await visitor.chat.fill(text);
  await visitor.chat.press("Enter");
}

test("whispers reach one person, mentions stand out, and a block silences", async ({ visit }) => {
  const [ada, bo, cy] = await Promise.all(["Ada", "Bo Diddley", "Cy"].map((nick) => visit(nick)));
  await openCard(ada, "Bo Diddley");
  await ada.page.getByRole("button", { name: "Whisper" }).click();
  await expect(ada.chat).toBeFocused();
  await say(ada, "psst");
  await expect(bo.log.locator(".whisper.for-me")).toContainText("Ada whispers psst");
  await say(cy, "/w bo diddley typed");
  await expect(bo.log).toContainText("Cy whispers typed");

  await bo.chat.fill("look, @c");
  await bo.chat.press("Tab");
  await bo.chat.press("Enter");
  await expect(cy.log.locator(".for-me")).toContainText("look, @Cy");
  await expect(cy.log).not.toContainText("psst");
  await expect(ada.log.locator(".for-me")).toHaveCount(0);

  await openCard(cy, "Bo Diddley");
  await cy.page.getByRole("button", { name: "Block", exact: true }).click();
  await expect(cy.page.getByText("You will not hear from them.")).toBeVisible();
  await bo.mr("say", "unheard");
  await cy.page.locator('[data-panel="people"]').click();
  await cy.page.getByRole("button", { name: "Unblock Bo Diddley" }).click();
  await expect(cy.page.getByText("Blocked by you")).toBeHidden();
  await bo.mr("say", "heard again");
  await expect(cy.log).toContainText("heard again");
  await expect(cy.log).not.toContainText("unheard");

  await cy.page.getByRole("button", { name: "I am away" }).click();
  await ada.page.locator('[data-panel="people"]').click();
  await expect(ada.page.getByRole("button", { name: "Cy away" })).toBeVisible();
});

test("the kicked may return, and the banned stay out after a reload, a new nick and a restart", async ({
  visit,
  server,
}) => {
  const [host, bo] = await Promise.all([visit("Host", asHost), visit("Bo")]);
  await bo.mr("say", "something rude");
  await host.log.locator(".line", { hasText: "something rude" }).locator(".strike").click();
  await expect(bo.log).not.toContainText("something rude");

  await openCard(host, "Bo");
  await host.page.getByRole("button", { name: "Mute 5 min" }).click();
  await expect(bo.chat).toHaveAttribute("placeholder", "You are muted for now");
  await say(bo, "but");
  await expect(bo.page.locator("#chat-error")).toContainText("muted you for another 5 minutes");
  await expect(bo.chat).toHaveValue("but");

  await host.page.getByRole("button", { name: "Kick" }).click();
  await expect(bo.page.locator("#join-error")).toContainText("You may come back.");
  await bo.page.getByRole("button", { name: "Join" }).click();
  await expect(bo.page.locator("#join")).toBeHidden();

  await openCard(host, "Bo");
  await host.page.getByText("Ban from the whole server").click();
  await host.page.getByLabel("For how long").selectOption("For good");
  await host.page.getByLabel("The reason for the ban").fill("<b>rude</b>");
  await host.page.getByRole("button", { name: "Ban", exact: true }).click();
  const reason = "You have been banned from this server: “<b>rude</b>”.";
  await expect(bo.page.locator("#join-error")).toHaveText(reason);
  await server.stop("SIGTERM");
  await server.start();
  await bo.page.goto("/?gpu=off");
  await bo.page.locator('[name="nick"]').fill("Not Bo");
  await bo.page.keyboard.press("Enter");
  await expect(bo.page.locator("#join-error")).toHaveText(reason);
});

test("a friend is found in another room", async ({ visit }) => {
  const [ada, bo] = await Promise.all([visit("Ada"), visit("Bo", "/r/roof?gpu=off"), visit("Cy", "/r/bar?gpu=off")]);
  await ada.page.locator('[data-panel="people"]').click();
  await expect(ada.page.getByRole("button", { name: "Go to Cy" })).toBeVisible();
  await ada.page.getByLabel("Look for someone").fill("bo");
  await expect(ada.page.getByRole("button", { name: "Go to Cy" })).toBeHidden();
  await ada.page.getByRole("button", { name: "Go to Bo" }).click();
  await expect(ada.page).toHaveURL(/\/r\/roof/);
  await expect(bo.log).toContainText("Ada joined");
});

test("a full room has a queue, which a moderator passes", async ({ open, visit }) => {
  const booth = "/r/booth?gpu=off";
  const ada = await visit("Ada", booth);
  const bo = await open(booth);
  await bo.page.locator('[name="nick"]').fill("Bo");
  await bo.page.keyboard.press("Enter");
  await expect(bo.page.locator("#queue-place")).toContainText("You are next in the queue.");
  const host = await visit("Host", `${booth}&key=skeleton`);
  await Promise.all([ada.mr("go", "yard"), host.mr("go", "yard")]);
  await expect(bo.page.locator("#join")).toBeHidden();
  await bo.mr("walk", 3, 1);
});

test("under a phone's keyboard the input and the last line stay visible", async ({ visit }) => {
  const ada = await visit("Ada", undefined, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  for (let i = 1; i <= 12; i++) {
    await ada.mr("say", `line ${i}`);
  }
  await ada.chat.tap();
  await ada.page.setViewportSize({ width: 360, height: 320 });
  await expect(ada.chat).toBeInViewport({ ratio: 1 });
  await expect(ada.log.getByText("line 12")).toBeInViewport({ ratio: 1 });
});

test("one can join, talk and sit by keyboard alone at 200% zoom", async ({ open }) => {
  const ada = await open("/?gpu=off", { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 });
  const { keyboard } = ada.page;
  await keyboard.type("Ada");
  await keyboard.press("Enter");
  await ada.page.evaluate(() => window.mr.ready);
  await keyboard.press("Enter");
  await keyboard.type("hello");
  await keyboard.press("Enter");
  await expect(ada.log.getByText("hello")).toBeInViewport();
  await keyboard.press("Escape");
  await keyboard.press("n");
  const seat = ada.page.getByRole("button", { name: /^Sit: / }).first();
  await expect(seat).toBeAttached();
  for (let i = 0; i < 20 && !(await seat.evaluate((button) => button === document.activeElement)); i++) {
    await keyboard.press("Tab");
  }
  await expect(seat).toBeInViewport();
  await keyboard.press("Enter");
  await expect(ada.page.locator("#nearby-place")).toContainText("You are sitting in Lobby");
});
