import { defineConfig } from "@playwright/test";
import { withWebGPU } from "./playwright/support/browser.js";

export default defineConfig({
  testDir: "playwright",
  globalSetup: "./playwright/support/build.js",
  forbidOnly: true,
  // The pictures are drawn in software, which takes every core that there is.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions: withWebGPU },
});
