/* Looking at pictures, for tests. */
#pragma once

#include "harness/check.h"

#include "base/image.h"
#include "draw/colour.h"

/* Fails unless the file is an 8-bit RGB PNG. */
Image image_load(const char *path);
Colour image_at(Image image, double x, double y);
/* The brightest of the nine pixels around a point. */
Colour image_brightest_near(Image image, double x, double y);
/* How many pixels of two pictures of one size differ. */
int image_differences(Image a, Image b);
