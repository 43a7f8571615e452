import { expect, test } from "./support/test.js";

// Resolves once the avatar has stopped, to where.
async function rest(visitor) {
  await visitor.settle();
  return visitor.where();
}

test('typing "wasd" in any text field leaves the avatar where it is', async ({ visit }) => {
  const ada = await visit("wasd");
  const start = await rest(ada);
  await ada.chat.pressSequentially("wasd blp12", { delay: 30 });
  await ada.page.getByRole("button", { name: "Build" }).click();
  await ada.page.getByLabel("Sign", { exact: true }).check();
  await ada.page.getByLabel("Its text").pressSequentially("wasd", { delay: 30 });
  await expect(ada.chat).toHaveValue("wasd blp12");
  expect(await rest(ada)).toEqual(start);
});

test("the Enter that confirms a composition sends nothing, and the next sends once", async ({ visit }) => {
  const ada = await visit("Ada");
  const devtools = await ada.page.context().newCDPSession(ada.page);
  await ada.chat.focus();
  await devtools.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await ada.page.keyboard.press("Enter");
  await devtools.send("Input.insertText", { text: "日本" });
  await ada.mr("say", "a marker");
  await expect(ada.log.locator(".line")).toHaveText(["Ada a marker"]);
  await ada.page.keyboard.press("Enter");
  await ada.mr("say", "another");
  await expect(ada.log.locator(".line")).toHaveText(["Ada a marker", "Ada 日本", "Ada another"]);
});

test("keys go by position on AZERTY, and the arrows work too", async ({ visit }) => {
  const ada = await visit("Ada");
  const devtools = await ada.page.context().newCDPSession(ada.page);
  const hold = async (key, code, until) => {
    await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key, code });
    await expect.poll(() => ada.where()).toEqual(until);
    await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", key, code });
  };
  await hold("z", "KeyW", [6, 1]);
  await hold("ArrowDown", "ArrowDown", [14, 10]);
  await hold("q", "KeyA", [1, 10]);
});

for (const [elsewhere, leave] of Object.entries({
  chat: () => document.querySelector("#chat-input").focus(),
  "another window": () => window.dispatchEvent(new Event("blur")),
})) {
  test(`a held key lets go within a tile when focus moves to ${elsewhere}`, async ({ visit }) => {
    const ada = await visit("Ada");
    await ada.mr("walk", 14, 10);
    await ada.page.keyboard.down("a");
    await expect.poll(async () => (await ada.where())[0], { intervals: [20] }).toBeLessThan(14);
    await ada.page.evaluate(leave);
    const [x] = await ada.where();
    const [restingX] = await rest(ada);
    expect(restingX).toBeGreaterThan(1);
    expect(x - restingX).toBeLessThanOrEqual(1);
  });
}

test("a full line of emoji arrives, and a longer one is refused in words", async ({ visit }) => {
  const ada = await visit("Ada");
  const bo = await visit("Bo");
  await ada.chat.fill("😀".repeat(500));
  await ada.chat.press("Enter");
  await expect(bo.log).toContainText("😀".repeat(500));
  await ada.chat.fill("😎".repeat(20_000));
  await ada.chat.press("Enter");
  await expect(ada.page.locator("#chat-error")).toContainText("at most 500 characters");
  await expect(ada.chat).toHaveValue("😎".repeat(20_000));
  await ada.mr("say", "still here");
  await expect(bo.log).not.toContainText(/😎|Ada left/);
});

test("Enter opens the chat after a click on a tool, ? lists the keys, and E sits", async ({ visit }) => {
  const ada = await visit("Ada");
  await expect(ada.page.getByLabel("Hints").getByRole("listitem")).toHaveCount(3);
  await ada.page.getByRole("button", { name: "Mute" }).click();
  await ada.page.keyboard.press("Enter");
  await expect(ada.chat).toBeFocused();
  await ada.page.keyboard.press("Escape");

  await ada.page.keyboard.press("?");
  await expect(ada.page.locator(".panel:visible h2")).toHaveText("Keys");
  await ada.page.keyboard.press("b");
  await expect(ada.page.locator(".panel:visible h2")).toHaveText("Build");
  await ada.page.keyboard.press("Escape");
  await expect(ada.page.locator(".panel:visible")).toHaveCount(0);

  await ada.mr("walk", 10, 4);
  await ada.page.keyboard.press("e");
  await expect.poll(() => ada.mr("me")).toMatchObject({ seat: 2 });
});
