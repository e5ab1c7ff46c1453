// @ts-check
// Types queries into a built site, key by key, and prints the time of the slowest key until its results are laid out.
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
await page.goto(pathToFileURL(`${process.argv[2]}/index.html`).href);
// The index is loaded once, before the first result.
await page.fill("#search-input", "dagger");
await page.waitForSelector("#search-results a");

const slowest = await page.evaluate(async () => {
  const input = /** @type {HTMLInputElement} */ (document.querySelector("#search-input"));
  const results = /** @type {HTMLElement} */ (document.querySelector("#search-results"));
  let slowest = 0;
  for (const query of ["the belcor dunes s12-3", "what happens on triples", "murnmi damage to targets"]) {
    for (let length = 1; length <= query.length; length++) {
      const start = performance.now();
      const shown = new Promise((done) => new MutationObserver(done).observe(results, { childList: true }));
      input.value = query.slice(0, length);
      input.dispatchEvent(new Event("input"));
      await shown;
      results.getBoundingClientRect();
      slowest = Math.max(slowest, performance.now() - start);
    }
  }
  return slowest;
});
console.log(slowest.toFixed(1));
await browser.close();
