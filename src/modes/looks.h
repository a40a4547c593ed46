/* The settings that only change the picture. They are the person's own; a scene borrows them while it is open. */
#pragma once

#include "draw/colour.h"
#include "formats/setting.h"
#include "modes/mode_values.h"

enum { MAX_MODES = 8, MAX_TRAILS = 1000 };

/* What lab.chart can plot against time, in the order of its list. From CHART_X on, they are the chosen body's. */
typedef enum {
    CHART_NONE,
    CHART_COUNT,
    CHART_KINETIC,
    CHART_POTENTIAL,
    CHART_TEMPERATURE,
    CHART_PRESSURE,
    CHART_AREA,
    CHART_COLLISIONS,
    CHART_ZONES,
    CHART_X,
    CHART_Y,
    CHART_VX,
    CHART_VY,
    CHART_SPEED,
} ChartSubject;

/* The instruments, and two habits that go with them. */
typedef struct {
    bool arrows, centre, plots, histogram, hover;
    bool table, collision, momenta, pressure_area, pauses, waits, grid, snap, ruler, line;
    bool numbers, momentum, bars, bins;
    int chart;
} LabLooks;

typedef struct {
    int theme;
    bool effects, trails, shadows;
    double trail_seconds;
    int trail_count;
    struct {
        int background, face, anger, border, text; /* 0xRRGGBB, or COLOUR_OF_THEME */
    } colours;
    LabLooks lab;
    struct {
        bool visible, panels;
        double scale;
    } hud;
    ModeLooks of[MAX_MODES];
} Looks;

/* All but the modes' own. */
extern const SettingTable looks_table;

/* The theme, with the colours that have been chosen in place of its own. */
Palette looks_palette(const Looks *looks);
