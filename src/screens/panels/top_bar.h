/* The ways to other worlds and screens: in a bar along the top, and in a menu where that has no room for them all. */
#pragma once

#include "screens/screen.h"

typedef struct {
    const char *lit;     /* the action of the screen's own tab, or NULL for the mode's */
    bool has_title;      /* the screen shows a document that may have one */
    const Control *dock; /* optional: a button of the screen's own */
} TopBar;

typedef struct {
    bool dock_is_clicked, shows_title;
} TopBarResult;

TopBarResult top_bar(const Builder *builder, const Layout *layout, TopBar wish);
void menu_button(const Builder *builder, Rect rect);
/* The menu's rows. */
void menu_build(const Builder *builder, Rect *room, TopBar wish);
