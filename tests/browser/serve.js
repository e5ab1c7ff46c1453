// @ts-check
// The live preview, while its pack is edited. tests/it/serve.rs starts it, in a copy of the sample pack.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
const site = `http://${process.env.PREVIEW}`;
const original = readFileSync("tidecaller.toml", "utf8");
after(() => browser.close());

test("a save reloads the page where the reader was", async () => {
  await page.goto(`${site}/school/tidecaller.html`);
  await page.evaluate(() => scrollTo({ top: 700, behavior: "instant" }));
  writeFileSync("tidecaller.toml", original.replace("Gulls find you", "Terns find you"));
  await page.getByText("Terns find you").waitFor();
  await page.waitForFunction(() => Math.abs(scrollY - 700) < 5);
});

test("errors stand over the last good page, as text", async () => {
  writeFileSync("tidecaller.toml", original.replace("emblem = 2", 'embelm = 2 # <b id="markup">'));
  await page.locator("#glogc-errors", { hasText: "did you mean `emblem`" }).waitFor();
  assert.equal(await page.getByText("Terns find you").count(), 1);
  assert.equal(await page.locator("#markup").count(), 0);
});

test("an editor may save by renaming", async () => {
  for (const bird of ["Geese", "Swans"]) {
    writeFileSync("draft.tmp", original.replace("Gulls", bird));
    renameSync("draft.tmp", "tidecaller.toml");
    await page.getByText(`${bird} find you`).waitFor();
  }
  assert.equal(await page.locator("#glogc-errors").count(), 0);
});

test("pages come and go with their files", async () => {
  await page.goto(`${site}/item/oar.html`);
  mkdirSync("new");
  writeFileSync("new/oar.toml", '[item.oar]\nname = "Spare Oar"');
  await page.locator("h1", { hasText: "Spare Oar" }).waitFor();
  rmSync("new", { recursive: true });
  await page.getByText("no such page").waitFor();
});
