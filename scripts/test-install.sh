#!/usr/bin/env bash
# Installs the last commit from a package and from a git URL, and tries each binary with its sources gone.
# Arguments go to `cargo install`. With `--debug`, it reuses the dependencies of `cargo build`.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$project/target}"

git clone --quiet . "$scratch/clone"
cd "$scratch"
cargo package --locked --no-verify --manifest-path clone/Cargo.toml --target-dir packed
tar xzf packed/package/glogc-*.crate
cargo install --locked --path glogc-* --root from-package "$@"
cargo install --locked --git "file://$scratch/clone" --root from-git "$@"
rm -rf clone glogc-*

for root in from-package from-git; do
  "$project/scripts/try-binary.sh" "$root/bin"
  echo "$root works"
done
