import { expect, test } from "./support/test.js";
import { Visitor } from "./support/visitor.js";

const chair = 2;

function keepSockets(page) {
  return page.addInitScript(() => {
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        window.sockets.push(this);
      }
    };
  });
}

for (const [mishap, cause] of Object.entries({
  "a dropped socket": (ada) => ada.page.evaluate(() => window.sockets[0].close()),
  "a restart": async (_, server) => {
    await server.stop("SIGTERM");
    await server.start();
  },
})) {
  test(`after ${mishap} the page rejoins: one avatar, no stranded seat, the draft kept`, async ({ visit, server }) => {
    const ada = await visit("Ada", undefined, { prepare: keepSockets });
    await ada.mr("use", chair);
    await ada.chat.fill("half a thought");
    await cause(ada, server);
    await expect.poll(() => ada.page.evaluate(() => window.sockets.length)).toBeGreaterThan(1);
    await expect(ada.page.locator("#connection")).toBeHidden();

    const bo = await visit("Bo");
    expect((await bo.mr("people")).map(({ nick }) => nick)).toEqual(["Ada", "Bo"]);
    await expect(ada.page.locator(".tag")).toHaveText(["Ada", "Bo"]);
    await expect(ada.chat).toHaveValue("half a thought");
    await bo.mr("use", chair);
  });
}

test("a hidden tab draws nothing, stays connected and follows 200 edits", async ({ visit }) => {
  const ada = await visit("Ada", "/r/yard?gpu=webgl2", { viewport: { width: 320, height: 240 }, prepare: keepSockets });
  const setHidden = (hidden) =>
    ada.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await ada.settle();
  await setHidden(true);
  const { frames } = await ada.mr("stats");

  const builders = await Promise.all(["B", "C", "D", "E"].map((nick) => visit(nick)));
  const fiftyEdits = async (row) => {
    const patiently = (edit) => edit().catch(() => new Promise((wake) => setTimeout(wake, 200)).then(edit));
    for (let x = 1; x <= 10; x++) {
      const first = await patiently(() => window.mr.place("stool", x, row));
      await patiently(() => window.mr.remove(first));
      const id = await patiently(() => window.mr.place("chair", x, row));
      await patiently(() => window.mr.rotate(id));
      await patiently(() => window.mr.rotate(id));
    }
  };
  await Promise.all(builders.map(({ page }, i) => page.evaluate(fiftyEdits, 7 + i)));

  const expected = await (await visit("Newcomer")).mr("objects");
  expect(expected).toHaveLength(44);
  expect(await ada.mr("objects")).toEqual(expected);
  expect(await ada.mr("stats")).toMatchObject({ frames });
  expect(await ada.page.evaluate(() => window.sockets.length)).toBe(1);
  await setHidden(false);
  await expect.poll(async () => (await ada.mr("stats")).frames).toBeGreaterThan(frames);
});

test("a taken or empty nick is refused on the form, and a second window takes over", async ({ visit, open }) => {
  const ada = await visit("Ada");
  const stranger = await open();
  for (const [nick, reason] of [
    ["ADA", "taken"],
    ["   ", "visible character"],
  ]) {
    await stranger.page.getByLabel("Nickname", { exact: true }).fill(nick);
    await stranger.page.getByRole("button", { name: "Join" }).click();
    await expect(stranger.page.locator("#join-error")).toContainText(reason);
  }
  await stranger.join("Bo");

  const second = new Visitor(await ada.page.context().newPage());
  await second.page.goto("/r/yard?gpu=off");
  await second.join("Ada");
  await expect(ada.page.locator("#connection")).toContainText("another window");
  expect(await stranger.mr("people")).toHaveLength(2);
});

test("a page from another build reloads itself and rejoins", async ({ open }) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const age = () => {
        document.body.dataset.build = "old";
      };
      if (performance.getEntriesByType("navigation")[0].type !== "reload") {
        document.addEventListener("readystatechange", age, { once: true });
      }
    });
  const ada = await open(undefined, { prepare });
  await expect(ada.page.locator("body")).toHaveAttribute("data-build", "old");
  await ada.page.getByLabel("Nickname", { exact: true }).fill("Ada");
  await ada.page.keyboard.press("Enter");
  await expect(ada.page.locator(".tag")).toHaveText("Ada");
  await expect(ada.page.locator("body")).not.toHaveAttribute("data-build", "old");
});

test.describe("with keys", () => {
  test.use({ serverEnv: { MR_ACCESS_KEY: "sesame", MR_BUILDER_KEY: "hammer" } });

  test("the form asks for the key, and a link can carry it", async ({ open, visit }) => {
    const ada = await open();
    await ada.page.locator('[name="nick"]').fill("Ada");
    await ada.page.locator('[name="key"]').fill("barley");
    await ada.page.keyboard.press("Enter");
    await expect(ada.page.locator("#join-error")).toHaveText("That key is not right.");
    await ada.page.locator('[name="key"]').fill("sesame");
    await ada.join("Ada");
    await expect(ada.mr("place", "crate", 7, 9)).rejects.toThrow("builder key");

    await ada.page.keyboard.press("b");
    await ada.page.getByLabel("Building here needs the builder key.").fill("hammer");
    await ada.page.keyboard.press("Enter");
    await expect(ada.page.getByLabel("Crate")).toBeVisible();
    await ada.mr("place", "crate", 7, 9);

    const bo = await visit("Bo", "/r/yard?key=hammer&gpu=off");
    await expect(bo.page).toHaveURL("/r/yard?gpu=off");
    await bo.mr("place", "crate", 6, 9);
  });
});
