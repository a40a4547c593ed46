/* The page on which a teacher writes a lesson, a step at a time. */
#pragma once

#include "screens/lesson/picker.h"
#include "screens/workbench.h"

typedef enum { PAGE_STEP, PAGE_INSTRUMENTS, PAGE_LESSON } PagePart;

/* Zeroed to begin with. */
typedef struct {
    PagePart part;
    Picker picker;
    int offset;     /* to scroll back to, once the picker has closed */
    size_t awaited; /* the number, from 1, of the item that is being added; or 0 */
    WidgetId typed; /* the field that was last typed in, which is one step of undo */
} StepPage;

/* Cuts its rows from the top of `*room`, which is in the workbench's dock. */
void step_page_build(StepPage *page, const Builder *builder, Rect *room, Workbench *workbench);
