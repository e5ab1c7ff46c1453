// @ts-check
// Prints the notices of every font and crate in a build: `notices.js PACKAGE TARGET [--npm]`.
// With --npm, it adds those of the npm packages that are in the studio.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const TOP = fileURLToPath(new URL("..", import.meta.url));
const NOTICE_NAME = /^(licen[cs]e|copying|notice|copyright|unlicense|ofl)/i;

/** @typedef {{ title: string, folder?: string, license?: string, authors?: string[] }} Part */

/** @type {(...words: string[]) => string} */
const cargo = (...words) => execFileSync("cargo", words, { cwd: TOP, encoding: "utf8", maxBuffer: 1 << 28 });

/** @type {(name: string, target: string) => Part[]} */
function crates(name, target) {
  const tree = cargo("tree", "--locked", "--package", name, "--all-features", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ name: string, version: string, license: string, source: string | null, manifest_path: string, authors: string[] }[]} */
  const all = JSON.parse(cargo("metadata", "--locked", "--all-features", "--format-version", "1", "--filter-platform", target)).packages;
  return all
    .filter((crate) => crate.source !== null && linked.has(`${crate.name} v${crate.version}`))
    .map((crate) => ({ title: `${crate.name} ${crate.version} (${crate.license})`, folder: dirname(crate.manifest_path), license: crate.license, authors: crate.authors }));
}

/** @returns {Part[]} */
function fonts() {
  return readdirSync(join(TOP, "fonts")).map((family) => ({ title: `the font ${family}`, folder: join(TOP, "fonts", family) }));
}

/**
 * Those that the studio's source imports, and all that they depend on.
 * @returns {Part[]}
 */
function npmPackages() {
  /** @type {Set<string>} */
  const names = new Set();
  for (const file of readdirSync(join(TOP, "studio", "src"), { recursive: true, withFileTypes: true })) {
    const text = file.isFile() ? readFileSync(join(file.parentPath, file.name), "utf8") : "";
    for (const [, name] of text.matchAll(/(?:from|import)[ (]"((?:@[\w-]+\/)?\w[\w.-]*)/g)) names.add(name);
  }

  const parts = [];
  for (const name of names) {
    const folder = join(TOP, "node_modules", name);
    if (!existsSync(folder)) continue;
    const { version, license, dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    for (const dependency of Object.keys(dependencies)) names.add(dependency);
    parts.push({ title: `${name} ${version} (${license})`, folder, license });
  }
  return parts;
}

/**
 * Code in another language, such as the allocator's, has its notice in a folder further in.
 * @param {string} folder
 */
function noticesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true });
  const notices = files.filter((file) => file.isFile() && NOTICE_NAME.test(file.name) && !/\.(rs|js|ts|json)$/.test(file.name));
  const paths = notices.map((file) => join(file.parentPath, file.name)).sort();
  return paths.map((path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n").trim());
}

/** @type {(file: string) => string} */
const ownLicense = (file) => readFileSync(join(TOP, file), "utf8").trim();

/**
 * For a package that comes without one, the text of a license that it names.
 * @param {Part} part
 */
function standardNotice({ title, license = "", authors = [] }) {
  if (license.includes("Apache-2.0")) return ownLicense("LICENSE-APACHE");
  const holders = authors.join(", ") || `the authors of ${title.split(" ")[0]}`;
  if (license === "MIT") return ownLicense("LICENSE-MIT").replace(/^Copyright .*/m, () => `Copyright (c) ${holders}`);
  if (/\b(0BSD|CC0-1\.0)\b/.test(license)) return `This is by ${holders}, and its license asks for no notice.`;
  throw new Error(`${title} has no notice, and this script knows none for its license`);
}

const [name, target, npm] = process.argv.slice(2);
const standardLibrary = { title: "Rust's standard library (MIT OR Apache-2.0)", license: "Apache-2.0" };
/** @type {Part[]} */
const parts = [...fonts(), standardLibrary, ...crates(name, target), ...(npm ? npmPackages() : [])];

/** @type {Map<string, string[]>} Each text once, with all that it is the notice of. */
const byText = new Map(["LICENSE-MIT", "LICENSE-APACHE"].map((file) => [ownLicense(file), ["glogc (MIT OR Apache-2.0)"]]));
for (const part of parts) {
  const { title, folder } = part;
  const texts = folder ? noticesIn(folder) : [];
  if (texts.length === 0) texts.push(standardNotice(part));
  for (const text of new Set(texts)) byText.set(text, [...(byText.get(text) ?? []), title]);
}

const line = "=".repeat(80);
const sections = [...byText].map(([text, titles]) => `${line}\n${titles.join("\n")}\n${line}\n\n${text}\n`);
process.stdout.write(`glogc, and the fonts and libraries that are in it\n\n${sections.join("\n")}`);
