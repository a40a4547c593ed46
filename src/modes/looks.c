#include "modes/looks.h"

#include "base/array.h"

#define AT(member) offsetof(Looks, member)
#define COLOUR(name, member) name, SETTING_COLOUR, AT(colours.member), "theme"

static const Setting rows[] = {
    {SWITCH("lab.arrows", AT(lab.arrows), "off"), .help = "a velocity arrow on each body", .label = "Velocity arrows"},
    {SWITCH("lab.centre", AT(lab.centre), "off"), .help = "mark the centre of mass", .label = "Centre of mass"},
    {SWITCH("lab.plots", AT(lab.plots), "off"), .help = "plot energy and momentum", .label = "Energy and momentum"},
    {SWITCH("lab.histogram", AT(lab.histogram), "off"), .help = "speeds against the Maxwell-Boltzmann curve",
     .label = "Speeds"},
    {SWITCH("lab.hover", AT(lab.hover), "on"), .help = "show the numbers of the body under the pointer",
     .label = "Numbers on hover"},

    {SWITCH("lab.table", AT(lab.table), "off"), .help = "a table of the bodies' values, with their totals",
     .label = "Table"},
    {SWITCH("lab.collision", AT(lab.collision), "off"), .help = "the last collision, before and after",
     .label = "Last collision"},
    {SWITCH("lab.momenta", AT(lab.momenta), "off"), .help = "the momenta, drawn tip to tail",
     .label = "Momenta, tip to tail"},
    {SWITCH("lab.numbers", AT(lab.numbers), "off"), .help = "each body's number and mass, and the size of its arrow",
     .label = "Numbers and masses"},
    {SWITCH("lab.momentum", AT(lab.momentum), "off"),
     .help = "a momentum arrow on each body; in a lesson, its change too", .label = "Momentum arrows"},
    {SWITCH("lab.bars", AT(lab.bars), "off"), .help = "kinetic, potential and total energy as bars",
     .label = "Energy bars"},
    {SWITCH("lab.bins", AT(lab.bins), "off"), .help = "the counts of the zones and drains, against the binomial",
     .label = "Bins"},
    {SWITCH("lab.pressure_area", AT(lab.pressure_area), "off"), .help = "plot pressure against area",
     .label = "Pressure against area"},
    {CHOICE("lab.chart", AT(lab.chart), "none",
            "none count kinetic potential temperature pressure area collisions zones x y vx vy speed"),
     .help = "plot a measure, or the chosen body, against time", .label = "Plot against time"},
    {SWITCH("lab.pause", AT(lab.pauses), "off"), .help = "pause at each collision between bodies",
     .label = "Pause at collisions"},
    {SWITCH("lab.wait", AT(lab.waits), "off"), .help = "a scene opens paused, so that a prediction can be made",
     .label = "Scenes open paused"},
    {SWITCH("lab.grid", AT(lab.grid), "off"), .help = "a grid in metres behind the faces", .label = "Grid"},
    {SWITCH("lab.snap", AT(lab.snap), "off"), .help = "the tools work in steps of 0.05", .label = "Snap to the grid"},
    {SWITCH("lab.ruler", AT(lab.ruler), "off"), .help = "a ruler whose ends can be dragged", .label = "Ruler"},
    {SWITCH("lab.line", AT(lab.line), "off"), .help = "the hand keeps faces and their velocities on the line y = 0",
     .label = "Keep to one line"},
    {CHOICE("look.theme", AT(theme), "night", "night projector phosphor sunset"),
     .help = "the colours; projector is dark on white, with thick lines", .label = "Theme"},
    {SWITCH("look.effects", AT(effects), "on"), .help = "off stops all flashing and motion effects",
     .label = "Motion effects"},
    {SWITCH("look.trails", AT(trails), "off"), .help = "bodies leave trails", .label = "Trails"},
    {NUMBER("look.trail_seconds", AT(trail_seconds), "1", 0.1, 60), .help = "how long a trail lasts",
     .label = "Trail length", .unit = "s", .from = 0.1, .to = 60},
    {WHOLE("look.trail_count", AT(trail_count), "400", 1, MAX_TRAILS),
     .help = "at most this many bodies have one, the oldest first", .label = "Most trails", .from = 1,
     .to = MAX_TRAILS},
    {SWITCH("look.shadows", AT(shadows), "on"), .help = "soft shadows on the floor under balls and spheres",
     .label = "Shadows"},

    {COLOUR("colours.background", background), .help = "the ground", .label = "Ground colour"},
    {COLOUR("colours.face", face), .help = "a calm face", .label = "Face colour"},
    {COLOUR("colours.anger", anger), .help = "an angry face", .label = "Anger colour"},
    {COLOUR("colours.border", border), .help = "the edge of the arena, box or tank", .label = "Border colour"},
    {COLOUR("colours.text", text), .help = "the writing, if it stands out from the theme's panels",
     .label = "Text colour"},

    {SWITCH("hud.visible", AT(hud.visible), "on"), .help = "off draws the world alone", .label = "Controls"},
    {SWITCH("hud.panels", AT(hud.panels), "on"), .help = "off folds the side panels away", .label = "Tools and panels"},
    {NUMBER("hud.scale", AT(hud.scale), "0", 0, 8),
     .help = "2 is usual, and 0 suits it to the window; it is held to what can be read and will fit",
     .label = "Text size"},
};

const SettingTable looks_table = {rows, COUNT_OF(rows)};

Palette looks_palette(const Looks *looks) {
    Palette palette = palette_of_theme(looks->theme);
    const int chosen[] = {looks->colours.background, looks->colours.face, looks->colours.anger, looks->colours.border,
                          looks->colours.text};
    Colour *colours[] = {&palette.background, &palette.face, &palette.anger, &palette.border, &palette.text};
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        if (chosen[i] != COLOUR_OF_THEME)
            *colours[i] = colour_hex((uint32_t)chosen[i]);
    if (colour_is_light(palette.text) == colour_is_light(palette.panel)) /* no control could be read */
        palette.text = palette_of_theme(looks->theme).text;
    if (looks->colours.background != COLOUR_OF_THEME)
        palette.margin = colour_mix(palette.background, colour_hex(0), 0.45);
    if (looks->colours.face != COLOUR_OF_THEME) {
        palette.skin = palette.face;
        palette.ink = colour_is_light(palette.skin) ? palette.ink : colour_hex(0xFFFFFF);
    }
    return palette;
}
