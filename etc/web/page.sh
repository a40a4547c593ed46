#!/bin/sh
# page.sh PROGRAM: prints the page, with PROGRAM.js, PROGRAM.wasm and our own scripts inside it.
set -eu
web=src/platform/web

while IFS= read -r line; do
    case $line in
    @icon) base64 <etc/desktop/bounce.svg ;;
    @wasm) gzip -9n <"$1.wasm" | base64 | tr -d '\n' ;;
    @worker) cat "$1.js" $web/worker.js ;;
    @page) # The modules become one, each after those that it imports.
        for name in toy settings storage files media fields input outline main; do
            sed '/^import /d; s/^export //' $web/$name.js
        done ;;
    *) printf '%s\n' "$line" ;;
    esac
done <$web/page.html
