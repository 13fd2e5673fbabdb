// What people bring to the page, in each browser, on a small laptop and on a phone.

import { expect } from "@playwright/test";
import { open, settled, test } from "./fixture.js";

/** @import {Page} from "@playwright/test" */

const hip = "clang++ --offload-arch=gfx906,gfx90a -Xarch_gfx90a -DWAVE=64 -O2 -c a.hip";
const cmakeLine = [
  "/usr/local/cuda-12.4/bin/nvcc -forward-unknown-to-host-compiler -DGGML_SHARED -DUSE_GRAPHS -D_GNU_SOURCE -D_XOPEN_SOURCE=600 -DNDEBUG",
  "--options-file CMakeFiles/k.dir/includes_CUDA.rsp -O3 -std=c++17 --generate-code=arch=compute_75,code=[sm_75]",
  "--generate-code=arch=compute_86,code=[sm_86] -Xcompiler=-fPIC -use_fast_math -extended-lambda",
  "-MD -MT k.o -MF k.o.d -x cu -c src/kernels.cu -o k.o",
].join(" ");
const wheel = String(process.env.PLAYGROUND_WHEEL);

/** @param {Page} page */
async function expectToFit(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  expect(await page.locator(".table, #canvas").evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length)).toBe(0);
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function openTab(page, name) {
  await page.getByRole("tab", { name }).click();
  await expect(page.getByRole("tab", { name })).toHaveAttribute("aria-selected", "true");
}

for (const viewport of [{ width: 1366, height: 650 }, { width: 360, height: 740 }]) {
  test.describe(`${viewport.width} by ${viewport.height}`, () => {
    test.use({ viewport });

    test("a log shows what failed, why, the fix and each command", async ({ page }) => {
      await page.goto("./");
      await expect(page.getByRole("heading", { name: "What does this command build?" })).toBeInViewport();
      await page.getByRole("link", { name: "a failed pip install" }).click();
      await expect(page.locator(".failure")).toContainText("12.8");
      await expect(page.locator(".failure dd").nth(2)).toBeInViewport();
      await expect(page.locator(".commands b")).toHaveText(["csrc/scale.cu", "csrc/norm.cu"]);
      await expectToFit(page);
      await page.locator(".commands button").first().click();
      await expect(page.locator(".lane b").first()).toHaveText("sm_89");
    });

    test("CMake's nvcc line shows every option and file, and its fix is in sight", async ({ page }) => {
      await open(page, cmakeLine);
      await expect(page.locator("#diagnostics .error")).toHaveCount(0);
      await expect(page.locator(".job .reads").first()).toHaveText("kernels.cu");
      const isCut = (/** @type {Element} */ e) => e.clientHeight === 0 || e.scrollHeight > e.clientHeight + 1;
      for (const part of await page.locator("#options, #canvas, .job .files").all()) expect(await part.evaluate(isCut)).toBe(false);
      for (const name of ["Listing", "Options", "Compare", "Runs on"]) {
        await openTab(page, name);
        await expect(page.locator("#content")).toBeInViewport();
        await expectToFit(page);
      }
      await page.locator("#gpu").fill("H100");
      await expect(page.locator(".finding .cyan", { hasText: "fix:" })).toBeInViewport();
    });

    test("a wheel gets a table of libraries by GPUs, and its sizes", async ({ page }) => {
      await page.goto("./");
      await settled(page);
      await page.locator("#file").setInputFiles(wheel);
      await expect(page.locator("#held")).toContainText("stays in this browser");
      await expect(page.locator(".verdicts tbody th")).toContainText(["libattention.so"], { timeout: 170_000 });
      await expect(page.locator(".verdicts")).toContainText("<img src=x");
      await expect(page.locator("main img")).toHaveCount(0);
      await expect(page.locator(".sizes dt")).toContainText(["sm_86"]);
      await expectToFit(page);
      await page.locator("#gpus").getByRole("button", { name: "RTX 3090" }).click();
      await expect(page.locator("tr", { hasText: "libattention" }).locator(".outcome")).toHaveText(["runs"]);
    });

    test("a list of archs gets a verdict, and GPUs get a list", async ({ page }) => {
      await open(page, "TORCH_CUDA_ARCH_LIST='8.0;8.6'", "&view=runs-on&gpu=5090");
      await expect(page.locator(".finding")).toContainText("12.0");
      await openTab(page, "Choose archs");
      await page.locator("#gpus").getByRole("button", { name: "A100" }).click();
      await expect(page.locator(".spellings")).toContainText("80-real;120");
      await expectToFit(page);
    });
  });
}

test("reading a file can be cancelled", async ({ page }) => {
  await open(page, hip);
  // The press comes before any answer can.
  await page.evaluate(() => addEventListener("change", () => document.getElementById("cancel")?.click()));
  await page.locator("#file").setInputFiles(wheel);
  await expect(page.locator(".job")).toHaveCount(5);
  await expect(page.locator("#progress")).toBeHidden();
  await expect(page.locator(".verdicts")).toHaveCount(0);
});

test("a verdict never outlasts its text, and a pasted line wins", async ({ page }) => {
  await open(page, hip, "&view=runs-on&gpu=gfx906&release=clang-19");
  await expect(page.locator(".finding")).toContainText("gfx906: runs");
  await page.locator("#cmd").fill(`${hip} --offload-arch=gfx`);
  await expect(page.locator("#stale")).toBeVisible();
  await expect(page.locator(".finding")).toHaveCount(0);
  await page.locator("#cmd").fill("offdrv runs-on mi300x clang++-22 --offload-arch=gfx906 -c a.hip");
  await expect(page.locator(".finding")).toContainText("gfx942: does not run");
  await expect(page.locator("#title")).toContainText("Clang 22");
});

test("the chosen job, and the user's command, stay", async ({ page }) => {
  await open(page, hip);
  await page.locator(".job").nth(1).click();
  await page.locator("#cmd").press("Control+End");
  await page.keyboard.type(" --offload-arch=gfx1030");
  await expect(page.locator("#content h3")).toHaveText("#2 compile, for gfx90a");
  await page.getByRole("button", { name: "Tutorial" }).click();
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.locator("#cmd")).toHaveValue(`${hip} --offload-arch=gfx1030`);
});
