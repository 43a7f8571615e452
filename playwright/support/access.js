// What every page must be to people who do not use a mouse and a wide screen.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

// Unfolds the page, and expects axe to find nothing serious, and nothing to stick out sideways.
export async function expectAccessible(page, what) {
  await page.locator("details:not([name])").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`),
    what,
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth), what).toBe(page.viewportSize().width);
}
