#!/bin/sh
# page.sh PROGRAM: prints the page, with PROGRAM.js, PROGRAM.wasm and our own scripts inside it.
set -eu
web=src/platform/web

# Leaves out the indentation, and the comments that have lines to themselves.
bare() {
    sed 's/^ *//; /^\/\//d; /^\/\*\*$/,/^\*\/$/d; /^\/\*\*.*\*\/$/d' "$1"
}

while IFS= read -r line; do
    case $line in
    @icon) base64 <etc/desktop/bounce.svg ;;
    @wasm) sh etc/web/pack.sh "$1.wasm" ;;
    @worker) cat "$1.js" && bare $web/worker.js ;;
    @page) # The modules become one, each after those that it imports.
        for name in lzma toy settings storage dialog clipboard zip downloads files webm media fields input outline \
            home_screen main; do
            bare $web/$name.js | sed '/^import /d; s/^export //'
        done ;;
    *) printf '%s\n' "$line" ;;
    esac
done <$web/page.html
