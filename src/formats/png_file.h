/* Screenshots. */
#pragma once

#include "base/image.h"

#include <stdbool.h>
#include <stdio.h>

/* Writes 8-bit RGB. */
bool png_file_write(FILE *file, Image image);
