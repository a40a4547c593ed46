/* The bytes of fonts/bounce.bdf, which the Makefile compiles in so that the font cannot go missing. */
#pragma once

extern const unsigned char font_data[];
extern const int font_data_size;
