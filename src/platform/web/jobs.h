/* There is one thread, so the workers' jobs wait until the picture has left for the page. */
#pragma once

#include <stdbool.h>

/* Does those that wait, and tells whether there were any. While the person `is_active`, slow ones wait a while more. */
bool jobs_do(bool is_active);
