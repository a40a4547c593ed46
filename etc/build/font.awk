# Turns fonts/bounce.bdf into the table of src/draw/pixel_font.h.
BEGIN { print "#include \"draw/pixel_font.h\"\nconst PixelLetter pixel_letters[] = {" }
$1 == "ENDCHAR" { print "}},"; in_bitmap = 0 }
in_bitmap { printf "0x%s,", $1 }
$1 == "ENCODING" { printf "{%d, ", $2 }
$1 == "DWIDTH" { printf "%d, {", $2 }
$1 == "BITMAP" { in_bitmap = 1 }
END { print "};\nconst size_t pixel_letter_count = sizeof pixel_letters / sizeof *pixel_letters;" }
