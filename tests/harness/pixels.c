#include "harness/pixels.h"

#include <png.h>

Image image_load(const char *path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path))
        FAIL("%s: %s", path, png.message);
    assert_int_equal(png.format, PNG_FORMAT_RGB);
    size_t count = (size_t)png.width * png.height;
    uint8_t *rgb = test_keep(memory_zeroed(3 * count));
    assert_true(png_image_finish_read(&png, NULL, rgb, 0, NULL));
    Image image = {test_keep(memory_zeroed(count * sizeof(uint32_t))), (int)png.width, (int)png.height, png.width};
    for (size_t i = 0; i < count; i++)
        image.pixels[i] = colour_pixel((Colour){rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], 255});
    return image;
}

Colour image_at(Image image, double x, double y) {
    assert_true(x >= 0 && x < image.width && y >= 0 && y < image.height);
    return colour_hex(image.pixels[(ptrdiff_t)y * image.stride + (ptrdiff_t)x]);
}

Colour image_brightest_near(Image image, double x, double y) {
    Colour best = {0};
    for (int rise = -1; rise <= 1; rise++) {
        for (int run = -1; run <= 1; run++) {
            Colour other = image_at(image, x + run, y + rise);
            if (other.red + other.green + other.blue > best.red + best.green + best.blue)
                best = other;
        }
    }
    return best;
}

int image_differences(Image a, Image b) {
    assert_true(a.width == b.width && a.height == b.height);
    int differences = 0;
    for (int y = 0; y < a.height; y++)
        for (int x = 0; x < a.width; x++)
            differences += colour_pixel(image_at(a, x, y)) != colour_pixel(image_at(b, x, y));
    return differences;
}
