/* A browser's keys, in our terms. */
#pragma once

#include "platform/event.h"

/* Fills in what a key means. `key` and `code` are those of a KeyboardEvent. */
void keyboard_translate(const char *key, const char *code, InputEvent *event);
