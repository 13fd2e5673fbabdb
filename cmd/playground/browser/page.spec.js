import { expect } from "@playwright/test";
import { clipboard, open, settled, test } from "./fixture.js";

const hip = "clang++ --offload-arch=gfx906,gfx90a -Xarch_gfx90a -DWAVE=64 -O2 -c a.hip";
const forty = "clang++ --offload-arch=sm_52,sm_60,sm_61,sm_70,sm_75,sm_80,sm_86,sm_89,sm_90 a.cu b.cu";

test("it answers as one types", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "HIP", exact: true }).click();
  await expect(page.locator(".lane b")).toHaveText(["gfx90a", "gfx942", "devices", "host"]);
  await expect(page.locator("#diagnostics")).toBeEmpty();
  await page.getByLabel("Command", { exact: true }).press("Control+End");
  await page.keyboard.type(" --offload-arch=gfx1100");
  await expect(page.locator(".lane b")).toContainText(["gfx1100"]);
  await page.getByLabel("Release", { exact: true }).selectOption("clang-19");
  await expect(page.locator("#title")).toHaveText("Clang 19, HIP, legacy offload driver");
  await expect(page.locator(".job .tool")).toContainText(["lld", "clang-offload-bundler"]);
});

test("every example has an answer", async ({ page }) => {
  await page.goto("./");
  for (const address of await page.locator(".examples a").evaluateAll((links) => links.map((link) => link.getAttribute("href")))) {
    await page.goto(`./${address}`);
    await expect(page.locator("#start")).toBeHidden();
    await settled(page);
    if (address?.includes("RuntimeError")) await expect(page.locator("#diagnostics")).toContainText("runs-on");
    else await expect(page.locator("#diagnostics")).toBeEmpty();
    await expect(page.locator("#content .error")).toHaveCount(0);
  }
});

test("jobs and options lead to each other", async ({ page }) => {
  await open(page, hip);
  await page.locator("#options").getByRole("button", { name: "-DWAVE=64" }).click();
  await expect(page.locator(".job.reached .id")).toHaveText(["#1"]);
  await expect(page.locator(".uses mark")).toHaveText(["-D WAVE=64"]);
  await page.locator(".uses").getByRole("button", { name: "#1" }).click();
  await expect(page.locator(".purpose")).toContainText("bitcode");
  await expect(page.locator(".command")).toContainText("-target-cpu gfx90a");
  await expect(page.locator("#options .reached")).toContainText(["-DWAVE=64", "-O2"]);
  await page.locator(".command").getByRole("button", { name: "-O2" }).click();
  await expect(page.locator(".job.reached .id")).toContainText(["#0", "#1", "#4"]);
});

test("a typing mistake keeps the older graph, and says so", async ({ page }) => {
  await open(page, hip);
  await page.locator("#cmd").fill(`${hip} --offload-arch=gfx90b`);
  await expect(page.locator("#diagnostics .error")).toContainText("gfx90b");
  await expect(page.locator("#diagnostics .note").first()).toBeVisible();
  await expect(page.locator("#stale")).toHaveText(`Older plan, of ${hip}`);
  await page.locator("#cmd").fill(`${hip} "`);
  await expect(page.locator("#diagnostics")).toContainText("quote");
  await expect(page.locator(".job")).toHaveCount(5);
  await page.locator("#cmd").fill(`${hip} --offload-arch=gfx908`);
  await expect(page.locator(".job")).toHaveCount(6);
  await expect(page.locator("#stale")).toBeHidden();
});

test("the views show the listing, the options, a comparison and a verdict", async ({ page }) => {
  await open(page, hip);
  await page.getByRole("tab", { name: "Listing" }).click();
  await page.getByRole("button", { name: "Copy", exact: true }).click();
  expect(await clipboard(page)).toMatch(/^( "[^\n]+"\n){5}$/);
  await page.getByRole("tab", { name: "Options" }).click();
  await expect(page.getByRole("row", { name: "-DWAVE=64" }).locator(".outcome")).toHaveText(["-", "-", "applied"]);
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(page.locator(".finding")).toContainText("clang-offload-bundler -> clang-linker-wrapper");
  await page.getByLabel("Compare with").fill(`${hip} -DOTHER`);
  await expect(page.locator(".finding .red")).toContainText(["- -DOTHER"]);
  await page.getByRole("tab", { name: "Runs on" }).click();
  await page.locator("#gpus").getByRole("button", { name: /mi250x/i }).click();
  await expect(page.locator(".finding .green")).toHaveText("runs");
  await page.locator("#gpu").fill("RX 7900 XTX");
  await expect(page.locator(".finding")).toContainText("--offload-arch=gfx1100");
});

test("the address holds the whole state, through reload, Back and Forward", async ({ page }) => {
  await open(page, hip);
  await page.getByLabel("Release", { exact: true }).selectOption("clang-22");
  await page.locator(".job").first().click();
  await page.getByRole("tab", { name: "Runs on" }).click();
  await page.locator("#gpu").pressSequentially("gfx906");
  await page.getByRole("button", { name: "Copy link" }).click();
  expect(await clipboard(page)).toBe(page.url());

  await page.reload();
  await expect(page.locator(".finding")).toContainText("gfx906: runs");
  await expect(page.locator("#release")).toHaveValue("clang-22");
  while (page.url().includes("view=runs-on")) await page.goBack();
  await expect(page.locator("#content h3")).toContainText("#0 compile");
  await page.goBack();
  await page.goBack();
  await expect(page.locator("#title")).toContainText("Clang 23");
  await page.goForward();
  await expect(page.locator("#title")).toContainText("Clang 22");
});

test("an address may be written by hand, or be damaged", async ({ page }) => {
  await page.goto("./#cmd=clang++%20--offload-arch=gfx90a:xnack+%20-c%20%C3%A9.hip%20-DP=5%&job=99&view=x&lesson=x&constructor=1");
  await expect(page.locator("#cmd")).toHaveValue("clang++ --offload-arch=gfx90a:xnack+ -c é.hip -DP=5%");
  await expect(page.locator(".lane b").first()).toHaveText("gfx90a:xnack+");
});

test("the lessons are steps", async ({ page }) => {
  await page.goto("./");
  await settled(page);
  await page.getByRole("button", { name: "Tutorial" }).click();
  const lesson = page.locator("article:visible");
  await expect(lesson.getByRole("heading")).toHaveText("One source, many compilations");
  await expect(page.locator("#cmd")).toHaveValue(await lesson.locator(".try").first().innerText());
  await expect(page.locator(".lane b").first()).toHaveText("gfx906");
  await expect(page.locator("#diagnostics")).toBeEmpty();
  await lesson.getByRole("button", { name: "Next" }).click();
  await lesson.locator(".try").last().click();
  await expect(page.locator("#diagnostics")).toContainText("invalid offload arch combinations");
  await page.reload();
  await expect(lesson.locator(".try").last()).toHaveAttribute("aria-current", "true");
});

test("the keyboard alone reaches every job, and the views", async ({ page }) => {
  await open(page, hip);
  const focus = page.locator(":focus");
  const tabTo = async (/** @type {string} */ selector) => {
    for (let i = 0; i < 30 && (await page.locator(`${selector}:focus`).count()) === 0; i++) await page.keyboard.press("Tab");
    await expect(page.locator(`${selector}:focus`)).toBeVisible();
  };
  await tabTo(".job");
  for (const [key, id] of [["ArrowDown", 1], ["ArrowRight", 2], ["ArrowRight", 3], ["End", 4], ["Home", 0]]) {
    await page.keyboard.press(String(key));
    await expect(focus).toContainText(`#${id}`);
  }
  await page.keyboard.press("Enter");
  await expect(page.locator("#content h3")).toContainText("#0 compile");
  await expect(focus).toContainText("#0");
  await tabTo(".word");
  await page.keyboard.press("Space");
  await expect(page.locator(".job.reached").first()).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator(".job.reached")).toHaveCount(0);
  await tabTo("[role=tab]");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".listing")).toContainText('"-cc1"');
});

for (const viewport of [{ width: 1440, height: 900 }, { width: 360, height: 740 }]) {
  test(`forty jobs stay readable at ${viewport.width} pixels`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await open(page, forty);
    await expect(page.locator(".job")).toHaveCount(41);
    const boxes = await page.locator(".job").evaluateAll((jobs) => jobs.map((job) => job.getBoundingClientRect().toJSON()));
    for (const a of boxes) {
      expect(boxes.filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).toEqual([a]);
    }
    expect(Math.max(...boxes.map((box) => box.right))).toBeLessThan(viewport.width);
    expect(await page.locator(".job .tool").evaluateAll((tools) => tools.filter((t) => t.scrollWidth > t.clientWidth).length)).toBe(0);
    await page.locator(".job").nth(20).click();
    await expect(page.locator(".purpose")).toBeInViewport();
    await expect(page.locator(".job").nth(20)).toBeInViewport();
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await settled(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    }
  });
}

test("it follows the system's light or dark", async ({ page }) => {
  await open(page, hip);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(246, 246, 244)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(17, 19, 23)");
});

test("markup in a line stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const line = `clang++ --offload-arch=gfx906 '-DX=${markup}' '-Xarch_${markup}' -O1 -c '${markup}.hip'`;
  const views = ["view=listing", "view=options", `view=compare&with='-DY=${markup}'`, `view=runs-on&gpu=${markup}`];
  for (const rest of ["job=0", `option=-DX=${markup}`, ...views]) {
    await open(page, line, `&${encodeURI(rest)}`);
    await expect(page.locator("#content")).toContainText(markup);
    await expect(page.locator(".job").first()).toContainText(markup);
    await expect(page.locator("main img")).toHaveCount(0);
  }
});

test("a huge line is cut, refused or abandoned, and the page goes on", async ({ page }) => {
  const sources = (/** @type {number} */ n) => Array.from({ length: n }, (_, i) => `${i}.hip`).join(" ");
  await open(page, `--offload-arch=gfx906 -c ${sources(300)}`);
  await expect(page.locator("#count")).toHaveText("the first 500 of 1200 jobs");
  const wide = "--offload=gcn3,gcn5,rdna1,rdna2,rdna3,rdna4 -c";
  await page.locator("#cmd").fill(`${wide} ${sources(40_000)}`);
  await expect(page.locator("#diagnostics")).toContainText("limit of a million jobs");
  await page.locator("#cmd").fill(`${wide} ${sources(15_000)}`);
  await page.locator("#cmd").fill(hip);
  await expect(page.locator("#count")).toHaveText("5 jobs");
});

test("it says that it is loading, and then why it cannot", async ({ page }) => {
  const asked = new Promise((resolve) => page.route("**/offdrv.wasm.gzip", resolve));
  await page.goto("./");
  await expect(page.getByRole("status")).toContainText("Loading");
  await (await asked).fulfill({ status: 404 });
  await expect(page.getByRole("status")).toHaveText("offdrv could not load: the server answered 404 for offdrv.wasm.gzip");
});

for (const file of ["offdrv.wasm.gzip", "wasm_exec.js", "worker.js", "graph.js"]) {
  test(`it says so if ${file} is an error page`, async ({ page }) => {
    await page.context().route(`**/${file}`, (route) => route.fulfill({ contentType: "text/html", body: "<h1>Not found</h1>" }));
    await page.goto("./");
    await expect(page.getByRole("status")).toContainText(/could not load: ./);
  });
}
