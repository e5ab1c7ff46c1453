//! The step of the studio's build that needs Rust. As a dependency, wasm-bindgen is locked to
//! the version of its crate, which it must match, and nobody has to install it.
#![expect(clippy::disallowed_methods, reason = "this runs only when the studio is built")]

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match words[..] {
        ["bind", input, folder, name] => bind(input, folder, name),
        _ => bail!("give `bind INPUT.wasm FOLDER NAME`"),
    }
}

fn bind(input: &str, folder: &str, name: &str) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).out_name(name).web(true)?;
    bindgen.typescript(true).omit_default_module_path(true);
    bindgen.demangle(false).remove_name_section(true).remove_producers_section(true);
    bindgen.generate(folder)
}
