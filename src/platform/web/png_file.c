/* The browser has the encoder. So the file holds the width and the pixels, until the page makes a PNG to download. */
#include "formats/png_file.h"

#include "platform/web/page.h"

bool png_file_write(FILE *file, Image image) {
    Message pixels = pixels_message("", image);
    return fwrite(&image.width, sizeof image.width, 1, file) == 1 && fwrite(pixels.bytes, pixels.size, 1, file) == 1;
}
