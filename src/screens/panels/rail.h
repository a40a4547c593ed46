/* The mode's tools and buttons, with the cards that open beside them: a tool's values, and those that have no place in
 * the rail. */
#pragma once

#include "screens/arena/pointer.h"
#include "screens/panels/panels.h"
#include "screens/screen.h"

void rail_build(const Builder *builder, const Layout *layout, const BenchLayout *bench, Pointer *pointer,
                Panels *panels);
