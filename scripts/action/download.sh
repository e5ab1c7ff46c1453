#!/usr/bin/env bash
# Puts the binary of the release $VERSION on the path, if there is one for this machine.
# If not, it gives the key under which a build of this folder is cached.
set -euo pipefail
bin=$RUNNER_TEMP/glogc/bin
echo "$bin" >>"$GITHUB_PATH"

build_instead() {
  hash=$(find Cargo.toml Cargo.lock build src content fonts languages schemas templates -type f | LC_ALL=C sort | xargs cat | git hash-object --stdin)
  echo "key=glogc-$RUNNER_OS-$RUNNER_ARCH-pdf-$PDF-$hash" >>"$GITHUB_OUTPUT"
  exit 0
}

case "$RUNNER_OS-$RUNNER_ARCH" in
  Linux-X64) target=x86_64-unknown-linux-gnu ending=tar.gz ;;
  Linux-ARM64) target=aarch64-unknown-linux-gnu ending=tar.gz ;;
  macOS-X64) target=x86_64-apple-darwin ending=tar.gz ;;
  macOS-ARM64) target=aarch64-apple-darwin ending=tar.gz ;;
  Windows-X64) target=x86_64-pc-windows-msvc ending=zip ;;
  *) build_instead ;;
esac
[[ $VERSION =~ ^v[0-9] ]] || build_instead

name=glogc-$VERSION-$target
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for file in "$name.$ending" SHA256SUMS; do
  if ! curl --fail --silent --location --retry 3 --output "$scratch/$file" "$RELEASE_URL/$VERSION/$file"; then
    echo "$file could not be downloaded, so glogc is built from its source."
    build_instead
  fi
done

cd "$scratch"
sum() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }
actual=$(sum <"$name.$ending" | cut -d ' ' -f 1)
if ! grep -qxF "$actual  $name.$ending" SHA256SUMS; then
  echo "::error::$name.$ending does not have the sum that SHA256SUMS gives it"
  exit 1
fi

if [ "$ending" = zip ]; then unzip -q "$name.zip"; else tar xzf "$name.tar.gz"; fi
mkdir -p "$bin"
cp "$name"/glogc* "$bin"
echo found=true >>"$GITHUB_OUTPUT"
