#include "formats/png_file.h"

#include "base/array.h"

#include <png.h>

bool png_file_write(FILE *file, Image image) {
    uint8_t *rgb = memory_zeroed(image_rgb_size(image));
    image_to_rgb(image, rgb);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image.width,
                     .height = (png_uint_32)image.height,
                     .format = PNG_FORMAT_RGB};
    bool good = png_image_write_to_stdio(&png, file, 0, rgb, 0, NULL);
    free(rgb);
    return good;
}
