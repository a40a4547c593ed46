#!/bin/sh
# Plays the toy in a window of its own, and records docs/media/toy.gif. Run it from the top of the project.
set -eu
home=$(mktemp -d)
Xvfb -displayfd 3 -screen 0 1120x630x24 3>"$home/display" &
screen=$!
trap 'kill $screen; rm -rf "$home"' EXIT
sleep 1
DISPLAY=:$(cat "$home/display")
export DISPLAY XDG_DATA_HOME="$home" XDG_STATE_HOME="$home" SDL_AUDIODRIVER=dummy
echo '1 0.26 0.2 0.1' >"$home/parameters.txt"
./bounce --size 1120x630 --seed 1 --params "$home/parameters.txt" --set hud.scale=1.9 --set faces.colour=generation &
toy=$!
sleep 2
ffmpeg -v error -y -f x11grab -draw_mouse 0 -framerate 20 -t 9 -i "$DISPLAY" -c:v ffv1 "$home/toy.mkv" &
film=$!

# glide X1 Y1 X2 Y2
glide() {
    for step in 1 2 3 4 5 6 7 8 9 10 11 12; do
        xdotool mousemove $(($1 + ($3 - $1) * step / 12)) $(($2 + ($4 - $2) * step / 12)) sleep 0.03
    done
}
# throw X1 Y1 X2 Y2
throw() {
    xdotool mousemove "$1" "$2" sleep 0.05 mousedown 1
    glide "$@"
    xdotool mouseup 1 sleep 0.05
}
glide 200 200 950 160
glide 950 160 900 430
glide 900 430 520 350
xdotool click 1 sleep 0.3
throw 1000 170 860 220
throw 170 470 310 420
throw 170 140 310 190
throw 1000 490 870 440
throw 560 130 580 230
xdotool mousemove 1119 20
wait $film
kill $toy
ffmpeg -v error -y -i "$home/toy.mkv" \
    -vf 'scale=800:-1:flags=area,split[a][b];[a]palettegen=48[p];[b][p]paletteuse=dither=none' docs/media/toy.gif
