/* The writing around the edges of the picture. Each part takes the room that it uses out of `ui->free`. */
#pragma once

#include "app/ui.h"

void hud_draw(const App *app, Ui *ui);
void hud_draw_notices(const App *app, Ui *ui);
/* Where the viewer's bar can be grabbed. */
Rect hud_scrub_bar(int width, int height);
