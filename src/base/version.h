#pragma once

/* Recordings carry this. Raise it whenever a change alters the bits of any simulation. */
#define BOUNCE_VERSION "1.3.0"
