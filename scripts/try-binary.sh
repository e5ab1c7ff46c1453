#!/usr/bin/env bash
# Shows that the glogc in the folder $1 has its content, templates and fonts inside it.
set -euo pipefail
glogc="$(cd "$1" && pwd)/glogc"
scratch=$(mktemp -d)
trap 'cd / && rm -rf "$scratch"' EXIT
cd "$scratch"

"$glogc" lookup dagger | grep Dagger >/dev/null
"$glogc" new "my pack"
cd "my pack"
"$glogc" add school Lamplighter
"$glogc" check --deny-warnings
"$glogc" build --to html,pdf,markdown,json
grep -q Lamplighter dist/school/lamplighter.html dist/markdown/school/lamplighter.md
grep -qa Libertinus dist/book.pdf
