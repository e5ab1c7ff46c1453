// @ts-check
// The live preview, while its pack is edited.
// tests/it/serve.rs starts it, in a copy of the sample pack.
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

test("the reader's place outlasts a missing entry", async () => {
  // Until then, the page is still on its way back to the place before.
  await page.waitForFunction(() => history.state === null);
  await page.evaluate(() => scrollTo({ top: 900, behavior: "instant" }));
  writeFileSync("tidecaller.toml", original.replaceAll("school.tidecaller", "school.caller"));
  await page.getByText("no such page").waitFor();
  const reloaded = page.waitForEvent("load");
  writeFileSync("tidecaller.toml", original.replaceAll("school.tidecaller", "school.tide"));
  await reloaded;
  writeFileSync("tidecaller.toml", original);
  await page.getByText("Gulls find you").waitFor();
  await page.waitForFunction(() => Math.abs(scrollY - 900) < 5);
});

test("warnings stand over the new page, and stay folded away", async () => {
  const warning = page.locator("#glogc-warnings pre", { hasText: "Puffins" });
  writeFileSync("tidecaller.toml", original.replace("Gulls find you", "[summ] Puffins find you"));
  await warning.waitFor();
  await page.locator("main", { hasText: "Puffins" }).waitFor();
  await page.locator("#glogc-warnings summary").click();
  writeFileSync("tidecaller.toml", original.replace("Gulls find you", "[summ] Puffins follow you"));
  await page.locator("main", { hasText: "follow you" }).waitFor();
  await warning.waitFor({ state: "attached" });
  assert.equal(await warning.isVisible(), false);
  writeFileSync("tidecaller.toml", original);
  await warning.waitFor({ state: "detached" });
});

test("pages come and go with their files", async () => {
  await page.goto(`${site}/item/oar.html`);
  mkdirSync("new");
  writeFileSync("new/oar.toml", '[item.oar]\nname = "Spare Oar"');
  await page.locator("h1", { hasText: "Spare Oar" }).waitFor();
  rmSync("new", { recursive: true });
  await page.getByText("no such page").waitFor();
});
