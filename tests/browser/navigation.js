// @ts-check
import assert from "node:assert/strict";
import { test } from "node:test";
import { address, search, visit } from "./site.js";

/** @param {import("playwright-core").Page} page */
const selected = (page) => page.textContent('#search-results [aria-selected="true"] .result-name');

test("the index is not loaded until search is used", async () => {
  const page = await visit("index.html");
  assert.equal(await page.evaluate(() => "glogcSearchIndex" in window), false);
  await page.focus("#search-input");
  await page.waitForFunction(() => "glogcSearchIndex" in window);
});

test("the keyboard alone goes from one page to another", async () => {
  const page = await visit("race/elf.html");
  await page.keyboard.type("/undert");
  assert.equal(await page.inputValue("#search-input"), "undert");
  assert.equal(await selected(page), "Undertow");
  await page.keyboard.press("Enter");
  await page.waitForURL(address("spell/undertow.html"));
  assert.match((await page.textContent("h1")) ?? "", /Undertow/);
});

test("Enter before the index has loaded still opens the best match", async () => {
  const page = await visit("index.html");
  await page.$eval("#search-input", (/** @type {HTMLInputElement} */ input) => {
    input.focus();
    input.value = "dagger";
    input.form?.requestSubmit();
  });
  await page.waitForURL(address("item/dagger.html"));
});

test("arrows move through the results and wrap, and a screen reader is told", async () => {
  const page = await visit("index.html");
  const { length } = await search(page, "spell");
  const active = () => page.getByRole("combobox").getAttribute("aria-activedescendant");
  assert.ok(length > 2);
  await page.keyboard.press("ArrowDown");
  assert.equal(await active(), "search-result-1");
  assert.equal(await page.getByRole("option", { selected: true }).getAttribute("id"), "search-result-1");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  assert.equal(await active(), `search-result-${length - 1}`);
});

test("Escape closes the list, then empties the box", async () => {
  const page = await visit("index.html");
  await search(page, "dagger");
  await page.keyboard.press("Escape");
  assert.equal(await page.isVisible("#search-results"), false);
  assert.equal(await page.getAttribute("#search-input", "aria-expanded"), "false");
  assert.equal(await page.inputValue("#search-input"), "dagger");
  await page.keyboard.press("Escape");
  assert.equal(await page.inputValue("#search-input"), "");
});

test("arrows are left to an input method while it composes", async () => {
  const page = await visit("index.html");
  await search(page, "spell");
  const first = await selected(page);
  await page.dispatchEvent("#search-input", "keydown", { key: "ArrowDown", isComposing: true });
  assert.equal(await selected(page), first);
});

test("a click opens a result whose id is in another script", async () => {
  const page = await visit("item/dagger.html");
  await search(page, "火球");
  await page.click("#search-results a");
  await page.waitForURL(address("spell/火球術.html"));
});

test("nonsense says that nothing matches, and Enter goes nowhere", async () => {
  const page = await visit("index.html");
  assert.deepEqual(await search(page, "zzqxv"), []);
  await page.keyboard.press("Enter");
  assert.match((await page.textContent(".no-results")) ?? "", /zzqxv/);
  assert.equal(page.url(), address("index.html"));
});

test("markup in an entry or a query stays text", async () => {
  const page = await visit("index.html");
  await search(page, "booby");
  assert.equal(await selected(page), "Booby </script><img src=x onerror=alert(1)>");
  await search(page, "<img src=zzqxv onerror=qqzzx(zzqqy)>");
  assert.equal(await page.locator("#search-results img").count(), 0);
});

test("links lead from the front page to a school, to a spell and back", async () => {
  const page = await visit("index.html");
  for (const path of ["school/index.html", "school/cartographer.html", "spell/compass-rose.html", "school/cartographer.html"]) {
    const links = await page.$$eval("main a", (/** @type {HTMLAnchorElement[]} */ links) => links.map((link) => link.href));
    assert.ok(links.includes(address(path)), `${page.url()} has no link to ${path}`);
    await page.locator("main a").nth(links.indexOf(address(path))).click();
    await page.waitForURL(address(path));
  }
});
