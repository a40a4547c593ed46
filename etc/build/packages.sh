#!/bin/sh
# Finds, names and installs the packages that a group of make targets needs.
#   packages.sh check GROUP...     name what is missing, and fail if anything is
#   packages.sh install GROUP...   install what is missing
#   packages.sh openmp             print the compiler's flag for OpenMP, if it has it
set -eu
: "${CC:=cc}" "${PKG_CONFIG:=pkg-config}" "${CHROMIUM:=chromium}"

# group, how to look for it, and its name for apt, dnf, pacman and Homebrew ("-" where there is none)
table() {
    cat <<TABLE
build compiler build-essential gcc base-devel gcc
build command:$PKG_CONFIG pkg-config pkgconf pkgconf pkgconf
build library:sdl2 libsdl2-dev SDL2-devel sdl2 sdl2
build library:SDL2_ttf@2.20 libsdl2-ttf-dev SDL2_ttf-devel sdl2_ttf sdl2_ttf
build library:fontconfig libfontconfig-dev fontconfig-devel fontconfig fontconfig
build library:harfbuzz libharfbuzz-dev harfbuzz-devel harfbuzz harfbuzz
build library:inih libinih-dev inih-devel libinih inih
build library:libpng libpng-dev libpng-devel libpng libpng
build library:zlib zlib1g-dev zlib-devel zlib zlib
type file:/usr/share/fonts/opentype/inter fonts-inter rsms-inter-fonts inter-font font-inter
test library:cmocka libcmocka-dev libcmocka-devel cmocka cmocka
test command:ffmpeg ffmpeg ffmpeg-free ffmpeg ffmpeg
test command:git git git git git
window command:Xvfb xvfb xorg-x11-server-Xvfb xorg-server-xvfb -
window command:xdotool xdotool xdotool xdotool xdotool
window command:setxkbmap x11-xkb-utils setxkbmap xorg-setxkbmap -
window command:openbox openbox openbox openbox -
web command:emcc emscripten - emscripten emscripten
web command:make make make make make
web command:xz xz-utils xz xz xz
node command:node nodejs nodejs nodejs node
node command:npm npm npm npm node
browser command:$CHROMIUM $CHROMIUM chromium chromium -
browser command:unzip unzip unzip unzip unzip
engines command:chromium chromium chromium chromium -
engines command:firefox-esr firefox-esr - - -
engines command:WebKitWebDriver webkit2gtk-driver - - -
engines command:dbus-daemon dbus-daemon dbus-daemon dbus -
engines file:/usr/share/dbus-1/services/org.a11y.Bus.service at-spi2-core at-spi2-core at-spi2-core -
engines command:xclip xclip xclip xclip -
engines command:unzip unzip unzip unzip -
portable command:aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu - aarch64-linux-gnu-gcc -
portable file:/usr/aarch64-linux-gnu/include/stdio.h libc6-dev-arm64-cross - aarch64-linux-gnu-glibc -
portable command:qemu-aarch64 qemu-user qemu-user qemu-user -
lint command:clang-format clang-format clang-tools-extra clang clang-format
lint command:clang-tidy clang-tidy clang-tools-extra clang llvm
lint command:shellcheck shellcheck ShellCheck shellcheck shellcheck
lint command:clang clang clang clang llvm
lint clang:-fopenmp libomp-dev libomp-devel openmp libomp
fuzz command:clang clang clang clang llvm
fuzz clang:-fsanitize=fuzzer libclang-rt-dev compiler-rt compiler-rt llvm
bench command:c++ g++ gcc-c++ gcc gcc
bench header:chipmunk/chipmunk.h libchipmunk-dev chipmunk-devel chipmunk chipmunk-physics
bench header:box2d/box2d.h libbox2d-dev Box2D-devel box2d box2d
bench library:bullet libbullet-dev bullet-devel bullet bullet
bench header:nanoflann.hpp libnanoflann-dev nanoflann-devel - nanoflann
bench command:Xvfb xvfb xorg-x11-server-Xvfb xorg-server-xvfb -
bench command:xdotool xdotool xdotool xdotool xdotool
TABLE
}

# links COMPILER...: whether that command can make a program
links() {
    scratch=$(mktemp -d)
    echo 'int LLVMFuzzerTestOneInput(void) { return 0; } __attribute__((weak)) int main(void) { return 0; }' >"$scratch/probe.c"
    status=0
    "$@" "$scratch/probe.c" -o "$scratch/probe" >/dev/null 2>&1 || status=1
    rm -rf "$scratch"
    return "$status"
}

# CC may hold several words, as in "ccache gcc".
# shellcheck disable=SC2086
compiler_links() {
    links $CC "$@"
}

# new_enough LIBRARY VERSION
new_enough() {
    found=$("$PKG_CONFIG" --modversion "$1" 2>/dev/null) || return 1
    "$PKG_CONFIG" --atleast-version="$2" "$1" && return
    echo "$1 is version $found here, and bounce needs $2 or newer." >&2
    return 1
}

present() {
    what=${1#*:}
    case $1 in
    compiler) compiler_links -include stdio.h ;;
    command:*) command -v "$what" >/dev/null ;;
    file:*) [ -e "$what" ] ;;
    library:*@*) new_enough "${what%@*}" "${what#*@}" ;;
    library:*) "$PKG_CONFIG" --exists "$what" 2>/dev/null ;;
    clang:*) links clang "$what" ;;
    header:*) echo "#include <$what>" | c++ -x c++ -E - >/dev/null 2>&1 ;;
    esac
}

# missing COLUMN: the names, in that column of the table, of what the chosen groups lack
missing() {
    echo "$lacking" | awk -v column="$1" 'NF && $column != "-" && !seen[$column]++ { printf " %s", $column }'
}

list_names() {
    echo "  Debian, Ubuntu: sudo apt-get install$(missing 3)"
    echo "  Fedora:         sudo dnf install$(missing 4)"
    echo "  Arch:           sudo pacman -S$(missing 5)"
    echo "  Homebrew:       brew install$(missing 6)"
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

action=$1
shift
if [ "$action" = openmp ]; then
    if compiler_links -fopenmp -include omp.h; then echo -fopenmp; fi
    exit 0
fi

groups=" $* "
# The tests in a real window are skipped without theirs, and any typeface will do, so those two groups are asked for only
# where we can install them.
command -v apt-get >/dev/null || groups=$(echo "$groups" | sed 's/ window / /; s/ type / /')
lacking=$(table | while read -r group probe names; do
    case $groups in *" $group "*) present "$probe" </dev/null || echo "$group $probe $names" ;; esac
done)
[ -n "$lacking" ] || exit 0

if [ "$action" = install ] && command -v apt-get >/dev/null; then
    echo "Installing$(missing 3)"
    as_root apt-get update -qq
    missing 3 | {
        read -r names || true
        # shellcheck disable=SC2086
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $names
    }
    exit 0
fi
{
    echo "Missing packages:$(missing 3)"
    [ "$action" = install ] || echo "Put 'deps' first, as in 'make deps run' or 'make deps test', or install them yourself:"
    list_names
} >&2
exit 1
