// Takes the README's picture. TestPicture, in browser_test.go, runs this under -update.

import { chromium } from "@playwright/test";
import config, { chromiumOptions } from "./playwright.config.js";

const browser = await chromium.launch(chromiumOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
await page.goto(String(config.use?.baseURL));
await page.getByRole("link", { name: "HIP", exact: true }).click();
await page.locator(".job").nth(1).click();
await page.locator(".command").waitFor();
await page.screenshot({ path: process.argv[2] });
await browser.close();
