// The pages in headless Chromium. It needs `cargo build` first, and `chromium` on the PATH or in $CHROMIUM.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const LOCKSTEP = process.env.LOCKSTEP ?? join(import.meta.dirname, "../../../target/debug/lockstep");
const folder = mkdtempSync(join(tmpdir(), "lockstep-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * @param {string} line
 * @param {number} exitCode
 */
function lockstep(line, exitCode) {
  const ran = spawnSync(LOCKSTEP, [...line.split(" "), "--roms", folder], { cwd: folder, encoding: "utf8" });
  assert.equal(ran.status, exitCode, ran.stderr ?? ran.error);
}

/**
 * Opens a page for `look`, and requires that it logs nothing and asks for nothing but itself.
 * @param {string} name
 * @param {(page: import("playwright-core").Page) => Promise<void>} look
 */
async function visit(name, look) {
  const [page, url] = [await browser.newPage(), pathToFileURL(join(folder, name)).href];
  /** @type {string[]} */
  const heard = [];
  page.on("console", (message) => heard.push(message.text()));
  page.on("pageerror", (error) => heard.push(error.message));
  page.on("request", (request) => heard.push(request.url()));
  await page.goto(url);
  await look(page);
  assert.deepEqual(
    heard.filter((it) => !it.startsWith("data:")),
    [url],
  );
  await page.close();
}

test("a divergence's scrubber and overlays work", async () => {
  lockstep("replay --demo-bug --report bug.html", 1);
  await visit("bug.html", async (page) => {
    const shown = page.locator("figure:visible");
    const tick = async () => Number(/Tick (\d+)/.exec(await shown.locator("figcaption").innerText())?.[1]);
    const found = await tick();
    assert.match(await page.innerText("h1"), new RegExp(`y_speed differs at tick ${found}$`));

    await page.press("#scrubber", "ArrowRight");
    assert.equal(await tick(), found + 1);
    await page.press("#scrubber", "End");
    assert.equal(await page.locator(".cursor").first().getAttribute("x1"), "100%");

    const ghost = shown.locator(".Ghost:visible");
    assert.ok((await ghost.count()) > 0);
    await page.uncheck("#Ghost");
    assert.equal(await ghost.count(), 0);
  });
});

test("a claim's plot and picture load", async () => {
  lockstep("verify demo.squirt.leap --published -6 --report claim.html", 1);
  await visit("claim.html", async (page) => {
    const loaded = await page.evaluate(() => Array.from(document.images, (image) => image.naturalWidth > 0));
    assert.deepEqual(loaded, [true, true]);
  });
});

test("a failed case's name stays text", async () => {
  const name = "<script>console.log(1)</script>";
  const keys = "game = 'demo'\nlevel = 'lake'\ninput = 'none*20 right*9'\nnever = 'player.x_speed'";
  writeFileSync(join(folder, "s.toml"), `[[case]]\nname = '${name}'\n${keys}`);
  lockstep("suite s.toml -o out", 1);
  const file = readdirSync(join(folder, "out/reports")).find((it) => it.endsWith(".html"));
  await visit(`out/reports/${file}`, async (page) => {
    assert.equal(await page.innerText("h1"), `failed ${name}`);
    assert.equal(await page.locator("figure:visible").count(), 1);
  });
});
