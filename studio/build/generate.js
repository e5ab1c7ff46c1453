// Makes studio/generated/: the two builds of the core, the fonts and the examples.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";

import { zipSync } from "fflate";

const TARGET = "wasm32-unknown-unknown";
const TOP = fileURLToPath(new URL("../..", import.meta.url));
const OUT = join(TOP, "studio", "generated");
const TARGET_FOLDER = process.env.CARGO_TARGET_DIR ?? join(TOP, "target");

const EXAMPLES = { adventure: "examples/a-very-good-year", game: "content/bcprpg" };

/** So that the same files always make the same zip. */
const ZIP_DATE = new Date(2000, 0, 1);

/** @param {string[]} words */
function cargo(...words) {
  execFileSync("cargo", words, { cwd: TOP, stdio: "inherit" });
}

/** @param {string[]} words */
function runTool(...words) {
  cargo("run", "--locked", "--quiet", "--package", "glogc-bindings", "--example", "bindings", "--", ...words);
}

function requireTarget() {
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (existsSync(libraries.trim())) return;
  console.error(`Rust cannot build for WebAssembly yet. Run: rustup target add ${TARGET}`);
  process.exit(1);
}

/**
 * Gives its size, compressed.
 * @param {string} name
 * @param {string} profile
 * @param {string} features
 * @param {number} quality Brotli's, whose best takes too long for the typesetter.
 */
function buildModule(name, profile, features, quality) {
  cargo("build", "--locked", "--package", "glogc-wasm", "--target", TARGET, "--profile", profile, `--features=${features}`);
  const built = join(TARGET_FOLDER, TARGET, profile, "glogc_wasm.wasm");
  const packed = join(OUT, `${name}.data`);
  if (!existsSync(packed) || statSync(packed).mtimeMs < statSync(built).mtimeMs) {
    runTool("bind", built, OUT, name);
    const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
    writeFileSync(packed, brotliCompressSync(readFileSync(join(OUT, `${name}_bg.wasm`)), { params }));
  }
  return statSync(packed).size;
}

/** The typesetter itself says what each font holds, so that a browser need not fetch one to find out. */
async function writeFonts() {
  const folder = join(OUT, "fonts");
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(TOP, "fonts"), folder, { recursive: true });

  /** @param {string} file */
  const loadFont = (file) => (existsSync(join(folder, file)) ? readFileSync(join(folder, file)) : new Uint8Array());
  Object.assign(globalThis, { loadFont });
  const typesetter = await import(pathToFileURL(join(OUT, "typesetter.js")).href);
  typesetter.initSync({ module: readFileSync(join(OUT, "typesetter_bg.wasm")) });
  const { result } = JSON.parse(new typesetter.Core().call(JSON.stringify({ method: "font_catalog" })));
  writeFileSync(join(folder, "catalog.json"), JSON.stringify(result));
}

function writeExamples() {
  mkdirSync(join(OUT, "examples"), { recursive: true });
  for (const [name, from] of Object.entries(EXAMPLES)) {
    const folder = join(TOP, from);
    /** @type {Record<string, Uint8Array>} */
    const files = {};
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
      const file = join(entry.parentPath, entry.name);
      const path = relative(folder, file).replaceAll(sep, "/");
      if (entry.isFile() && !path.startsWith("dist/")) files[path] = readFileSync(file);
    }
    writeFileSync(join(OUT, "examples", `${name}.zip`), zipSync(files, { mtime: ZIP_DATE }));
  }
}

/** Vite copies what is in `public/` to the top of the site. */
function writeNotices() {
  mkdirSync(join(OUT, "public"), { recursive: true });
  const script = join(TOP, "scripts", "notices.js");
  const notices = execFileSync(process.execPath, [script, "glogc-wasm", TARGET, "--npm"], { cwd: TOP, maxBuffer: 1 << 26 });
  writeFileSync(join(OUT, "public", "notices.txt"), notices);
}

requireTarget();
mkdirSync(OUT, { recursive: true });
const sizes = { core: buildModule("core", "studio", "", 11), typesetter: buildModule("typesetter", "typesetter", "pdf", 9) };
writeFileSync(join(OUT, "sizes.json"), JSON.stringify(sizes));
await writeFonts();
writeNotices();
writeExamples();
