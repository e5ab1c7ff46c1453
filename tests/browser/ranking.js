// @ts-check
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { search, visit } from "./site.js";

test("the site ranks as the terminal does", async () => {
  /** @type {[query: string, results: string[]][]} */
  const lookups = JSON.parse(readFileSync("lookups.json", "utf8"));
  assert.ok(lookups.length > 0);
  const page = await visit("index.html");
  for (const [query, results] of lookups) {
    assert.deepEqual({ query, results: await search(page, query) }, { query, results });
  }
});
