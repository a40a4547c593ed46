#!/bin/sh
# pack.sh FILE: prints it packed, as src/platform/web/lzma.js reads it.
set -eu

stream=$(mktemp)
trap 'rm -f "$stream"' EXIT
xz --format=raw --lzma1=preset=9e,dict=8MiB,lc=4,lp=0,pb=0 <"$1" >"$stream"
printf '%d ' "$(($(wc -c <"$1")))"
base64 <"$stream" | tr -d '\n'
