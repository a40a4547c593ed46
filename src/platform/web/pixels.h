/* Pictures, as a canvas takes them. */
#pragma once

#include "base/image.h"
#include "platform/web/page.h"

/* A message with the width and the height, and bytes of red, green, blue and alpha that last until the next call. */
Message pixels_message(const char *kind, Image image);
