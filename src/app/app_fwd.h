#pragma once

/* The parts of the toy are members of an App, and most of their functions take the whole of it. See app.h. */
typedef struct App App;
