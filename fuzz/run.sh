#!/usr/bin/env bash
# Fuzzes one target with libFuzzer, on stable Rust: fuzz/run.sh dice|range|price|text|import|toml|check [SECONDS]
# A find is saved in fuzz/finds/TARGET, where `cargo test` runs it from then on.
set -euo pipefail
cd "$(dirname "$0")/.."
export TARGET=$1 RAYON_NUM_THREADS=1
host=$(rustc --print host-tuple)

# With --target, build scripts are spared the instrumentation.
coverage="-C passes=sancov-module -C llvm-args=-sanitizer-coverage-level=4"
for what in inline-8bit-counters pc-table trace-compares; do coverage+=" -C llvm-args=-sanitizer-coverage-$what"; done
RUSTFLAGS="--cfg fuzzing $coverage" cargo build --locked --no-default-features --profile fuzz --target "$host" --example fuzz

corpus=target/corpus/$TARGET
mkdir -p "$corpus" "fuzz/finds/$TARGET"
case $TARGET in
  import) cp tests/fixtures/posts/* "$corpus" ;;
  toml | check) cp tests/fixtures/salt-marsh/*.toml tests/fixtures/saved-1/*wi*.toml "$corpus" ;;
  text) cp content/bcprpg/rules/03-witches.toml "$corpus" ;;
  *) printf '4d6kh3 + d%% - 2' > "$corpus/dice" && printf '1,000.5 gp 1/3 sp' > "$corpus/price" && printf '%s' '-3 or less' > "$corpus/range" ;;
esac
"target/$host/fuzz/examples/fuzz" -max_total_time="${2:-300}" -max_len=4096 -timeout=5 -artifact_prefix="fuzz/finds/$TARGET/" "$corpus"
