// `include_dir!` cannot tell cargo what it embeds.
fn main() {
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=templates");
}
