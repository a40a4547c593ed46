#!/bin/sh
# calls.sh OBJECT...: checks that no source files call each other in a circle, as their objects show it.
set -eu
circles=$(nm -A -P -g "$@" | awk '
    { sub(/(\.avx2)?\.o:$/, "", $1) }
    $2 ~ /^_?memory_exhausted$/ { next } # the way out of a program, from which nothing returns
    $3 == "U" { user[++count] = $1; name[count] = $2; next }
    $3 == "T" { home[$2] = $1 }
    END { for (i = 1; i <= count; i++) if (name[i] in home) print user[i], home[name[i]] }' |
    { tsort >/dev/null || true; } 2>&1)
[ -z "$circles" ] || {
    printf '%s\n^ files may not call each other in a circle\n' "$circles" >&2
    exit 1
}
