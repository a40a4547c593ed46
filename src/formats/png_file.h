/* Screenshots. */
#pragma once

#include "base/image.h"
#include "formats/output.h"

/* Writes 8-bit RGB, and leaves the commit to the caller. */
bool png_file_write(Output *output, Image image, Error *error);
