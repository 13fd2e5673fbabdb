// TestBrowser, in browser_test.go, serves the page and sets these variables.

import { defineConfig } from "@playwright/test";

export const chromiumOptions = {
  executablePath: process.env.PLAYGROUND_CHROMIUM,
  // Chromium will not start as root with its sandbox on.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic"],
};

export default defineConfig({
  testDir: ".",
  outputDir: process.env.PLAYGROUND_SCRATCH,
  reporter: "list",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { baseURL: process.env.PLAYGROUND_URL, viewport: { width: 1440, height: 900 } },
  projects: [
    { name: "chromium", use: { permissions: ["clipboard-read"], launchOptions: chromiumOptions } },
    // Firefox as it is shipped speaks only WebDriver BiDi, which lacks some of what the other tests need.
    // Playwright stays at 1.64, since later ones send a command that Firefox 153 does not know.
    {
      name: "firefox",
      testMatch: "holdings.spec.js",
      use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath: process.env.PLAYGROUND_FIREFOX } },
    },
  ],
});
