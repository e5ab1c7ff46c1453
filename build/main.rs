//! Writes the Rust that is made from the project's own files.
#![expect(clippy::disallowed_methods, reason = "this runs only when glogc is built")]

mod catalog;
mod labels;
mod schemas;

use std::fs;
use std::path::Path;

const CONTENT: &str = "content";
const ENGLISH: &str = "languages/en.toml";

fn main() {
    // `include_dir!` cannot tell cargo what it embeds.
    for path in [CONTENT, "fonts", "schemas", "templates", ENGLISH] {
        println!("cargo::rerun-if-changed={path}");
    }

    let english = labels::read(&read(ENGLISH));
    save("label.rs", &labels::enum_source(&english));
    save("english.rs", &labels::words_source(&english));
    save("catalog.rs", &catalog::source(Path::new(CONTENT)));
    save("content_schema.rs", &schemas::source(&read("schemas/content.schema.json")));
    save("pack_schema.rs", &schemas::source(&read("schemas/pack.schema.json")));
}

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap_or_else(|cause| panic!("cannot read {path}: {cause}"))
}

fn save(name: &str, source: &str) {
    let out = std::env::var_os("OUT_DIR").expect("cargo sets this");
    fs::write(Path::new(&out).join(name), source).expect("cargo's folder can be written");
}
