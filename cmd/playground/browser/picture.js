// Takes the README's picture. TestPicture, in browser_test.go, runs this under -update.

import { chromium } from "@playwright/test";
import config from "./playwright.config.js";

const browser = await chromium.launch(config.use?.launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(`${config.use?.baseURL}#job=1`);
await page.locator(".command").waitFor();
await page.screenshot({ path: process.argv[2] });
await browser.close();
