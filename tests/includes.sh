#!/bin/sh
# Checks that includes point one way only, as docs/code.md draws them.
set -eu
status=0

# allow FOLDER OTHERS: a file in src/FOLDER may include from its own folder and from those, and no others.
allow() {
    if grep -rnE '^#include ("|<SDL)' "src/$1"/* | grep -vE "#include [\"<]($1|$2)[/._]"; then
        echo "src/$1 may include only from: $2" >&2
        status=1
    fi
}

allow base base
allow space base
allow sim 'base|space'
allow formats 'base|sim'
allow draw 'base|SDL_ttf'
allow modes 'base|sim|formats|draw'
allow timeline 'base|sim|formats|draw|modes'
allow app 'base|sim|formats|draw|modes|timeline|SDL'
allow fishtank 'base|sim|formats'
exit "$status"
