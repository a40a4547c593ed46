#!/bin/sh
# includes.sh [SRC]: checks that includes point one way only, as docs/code.md draws them.
set -eu
cd "${1:-src}"
status=0

# A line for each: FILE:LINE:INCLUDED, where INCLUDED begins with " or <
includes=$(grep -rnE '^ *# *include' -- * | sed -E 's/: *# *include *(.[^">]*).*/:\1/')

# forbid RULE: fails if there is a line on standard input.
forbid() {
    if grep . >&2; then
        echo "^ $1" >&2
        return 1
    fi
}

listed() {
    echo "$includes" | grep -E "$1" || true
}

# allow FOLDER OTHERS: a file in FOLDER may include from its own folder and from those, and no others.
allowed=
allow() {
    allowed="$allowed|$1"
    listed "^$1/.*:\"" | grep -vE ":\"($1|$2)/[^.]*\.h$" | forbid "$1 may include only from: $2" || status=1
}

allow public public
allow base base
allow space base
allow sim 'public|base|space'
allow formats 'base|space|sim'
allow draw 'base|platform'
allow check 'base|space|sim|formats'
allow platform 'base|formats'
allow modes 'public|base|space|sim|formats|check|draw|platform'
allow settings 'base|formats|draw|platform|modes'
allow level 'base|sim|formats|modes|settings'
allow pinball 'base|formats|modes'
allow lesson 'base|sim|formats|modes|settings'
allow timeline 'base|space|sim|formats|draw|platform|modes|settings|level|pinball|lesson'
allow game 'base|sim|formats|platform|level|pinball|timeline'
allow worlds 'base|formats|platform|level|timeline|game'
allow widgets 'base|formats|draw|platform'
allow screens 'base|space|sim|formats|draw|platform|modes|settings|level|pinball|lesson|timeline|game|worlds|widgets'
allow app 'base|space|sim|formats|draw|platform|modes|settings|level|pinball|lesson|timeline|game|worlds|widgets|screens'
allow tester 'base|sim|formats|check|platform'
allow fishtank 'base|space|sim|formats|check|platform|tester'
printf '%s\n' * | grep -vxE "${allowed#|}" | forbid "every folder needs a place among the layers" || status=1

listed '^(platform|widgets)/.*:"formats/(command|script|dump|parameters|tank_)' |
    forbid "platform and widgets know nothing of worlds" || status=1
listed '^(level|timeline|game)/.*:"platform/(window|event|audio)' |
    forbid "level, timeline and game know nothing of windows" || status=1
for folder in platform/desktop/ platform/posix/ platform/web/; do
    listed ":\"$folder" | grep -v "^$folder" | forbid "$folder is reached through the headers in platform" || status=1
done

for folder in modes/*/; do
    mode=$(basename "$folder")
    [ "$mode" != common ] || continue
    friends=modes/$mode
    [ "$mode" != faces ] || friends="$friends|level|pinball|lesson|game|screens/play" # games and lessons use the faces' parts
    listed ":\"$folder" | grep -vE "^($friends)/" | forbid "only $friends may include from $folder" || status=1
    grep -rnE "(^|[^a-z_])${mode}_mode([^a-z_]|$)" -- * | grep -vE "^(modes|$friends)/" |
        forbid "only modes may name a particular mode" || status=1
done
listed ':"modes/common/' | grep -v '^modes/' | forbid "modes/common is for the modes" || status=1

listed ':<(SDL|.*/SDL)' | grep -v '^platform/desktop/' | forbid "SDL belongs in platform/desktop" || status=1
standard='assert|complex|ctype|errno|fenv|float|inttypes|limits|locale|math|setjmp|std[a-z]*|string|tgmath|time|uchar|wchar'
libraries='getopt|iconv|ini|png|strings'
listed ':<' | grep -vE ":<(($standard|$libraries)\.h$|SDL)" | grep -vE '^(platform/(desktop|posix|web)|base)/' |
    forbid "the system's headers belong in platform's folders and base" || status=1

# A module is a header with its source file, and its scratch.
# Some versions of tsort only complain of a circle, and do not fail.
listed ':"' | sed -E 's/\.[ch]:[0-9]+:"/ /; s/\.h$//; s/_scratch//g; s#/(desktop|posix|web)/#/#g' | { tsort >/dev/null || true; } 2>&1 |
    forbid "modules may not include each other in a circle" || status=1

# What a source file offers is in the header of its name. A mode offers its tables, and a kernel belongs to a module.
find . -name '*.c' | sed 's#^\./##' | grep -vE '(/main|_mode|_lanes|/bounce)\.c$|^platform/' | while read -r file; do
    [ -f "${file%.c}.h" ] || echo "$file"
done | forbid "a source file needs a header of its own" || status=1
exit "$status"
