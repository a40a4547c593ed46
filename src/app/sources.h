/* The three files that may be edited while the toy runs: parameters, settings and the tank. */
#pragma once

#include "app/app_fwd.h"
#include "app/places.h"
#include "app/watch.h"
#include "formats/settings.h"
#include "sim/faces/faces.h"

typedef struct {
    Places places;
    Watch parameters, settings, tank;
    FaceRecipe recipe;      /* the last good one */
    Settings file_settings; /* as the file last gave them, to tell what an edit has changed */
    bool tank_stocked;
} Sources;

/* Reads the parameters, and the settings with the command line's on top. */
bool sources_start(App *app, Settings *settings, Error *error);
/* Applies whichever files have changed. A bad one leaves a problem on show, and the last good values in force. */
void sources_poll(App *app);
/* The same for the parameters alone, as every click does. Fails only without a window. */
bool sources_refresh_parameters(App *app, Error *error);
/* Starts the tank afresh from its file, through commands. */
bool sources_stock_tank(App *app, Error *error);
