// What the tests share: a page that fails its test if it throws or asks another site for anything.

import { test as base, expect } from "@playwright/test";

/** @import {Page} from "@playwright/test" */

export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    /** @type {string[]} */
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("dialog", (dialog) => troubles.push(`dialog: ${dialog.message()}`));
    page.on("console", (message) => message.text().includes("Content Security Policy") && troubles.push(message.text()));
    page.context().on("request", (request) => request.url().startsWith(String(baseURL)) || troubles.push(`request: ${request.url()}`));
    await use(page);
    expect(troubles).toEqual([]);
  },
});

/** @param {Page} page */
export function settled(page) {
  return expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
}

/**
 * @param {Page} page
 * @param {string} cmd
 * @param {string} rest More of the address.
 */
export async function open(page, cmd, rest = "") {
  await page.goto(`./#cmd=${encodeURIComponent(cmd)}${rest}`);
  await expect(page.locator("#cmd")).toHaveValue(cmd);
  await settled(page);
}

/** @param {Page} page */
export function clipboard(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}
