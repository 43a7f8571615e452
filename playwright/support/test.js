import { test as base, expect } from "@playwright/test";
import { Server } from "./server.js";
import { Visitor } from "./visitor.js";

export { expect };

export const test = base.extend({
  serverEnv: [{}, { option: true }],

  server: async ({ serverEnv }, use) => {
    const server = await new Server(serverEnv).start();
    await use(server);
    await server.discard();
  },

  // Opens a page in a browser context of its own. An uncaught error on it fails the test.
  open: async ({ browser, server }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (path = "/r/yard?gpu=off", { prepare, using = browser, ...options } = {}) => {
      const context = await using.newContext({
        baseURL: server.url,
        viewport: { width: 1280, height: 720 },
        reducedMotion: "reduce",
        ...options,
      });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.stack));
      await prepare?.(page);
      await page.goto(path);
      return new Visitor(page);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },

  visit: async ({ open }, use) => {
    await use(async (nick, path, options) => (await open(path, options)).join(nick));
  },
});
