// @ts-check
// Saves a file again and again under a live preview, and prints the median time until the new page has been parsed.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @type {{ page: string, file: string }} */
const { page: address, file } = JSON.parse(process.argv[2]);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
await page.goto(address);

const original = readFileSync(file, "utf8");
const times = [];
for (let round = 0; round < 15; round++) {
  await setTimeout(300);
  const reloaded = page.waitForEvent("domcontentloaded");
  const start = performance.now();
  writeFileSync(file, original.replace("It undoes", `Round ${round} undoes`));
  await reloaded;
  times.push(performance.now() - start);
  assert.match(await page.content(), new RegExp(`Round ${round} undoes`));
}
console.log(times.sort((a, b) => a - b)[7].toFixed(1));
await browser.close();
