#include "settings/preferences.h"

#define AT(member) offsetof(Preferences, member)
#define SIDE(name, member) WHOLE(name, AT(member), "auto", MIN_PICTURE_SIDE, MAX_PICTURE_SIDE), .choices = "auto"

static const Setting rows[] = {
    {SWITCH("sound.enabled", AT(sound.enabled), "on"), .help = "off is mute", .label = "Sound"},
    {NUMBER("sound.volume", AT(sound.volume), "0.5", 0, 1), .help = "loudness", .label = "Volume", .to = 1},

    {"hud.font", SETTING_TEXT, AT(font), "", .help = "a TrueType file; empty for our own font", .label = "Font"},

    {SIDE("window.width", window.width), .help = "or less, to fit the display; auto is 1280, and 1000 headless",
     .label = "Window width", .unit = "px"},
    {SIDE("window.height", window.height), .help = "or less, to fit the display; auto is 760, and 1000 headless",
     .label = "Window height", .unit = "px"},
    {SWITCH("window.fullscreen", AT(window.fullscreen), "off"), .help = "fill the display", .label = "Fullscreen"},
    {WHOLE("window.max_height", AT(window.max_height), "2160", 100, MAX_PICTURE_SIDE),
     .help = "a taller window is drawn smaller and stretched", .label = "Draw at most", .unit = "rows"},
    {CHOICE("window.renderer", AT(window.renderer), "auto", "auto gpu software"),
     .help = "how pictures reach the screen; read at start-up", .label = "Renderer"},

    {"files.folder", SETTING_TEXT, AT(files.folder), ".", .help = "where screenshots, scenes, data and videos go",
     .label = "Folder"},
    {CHOICE("files.video", AT(files.video), "gif", "gif mp4"), .help = "what the video key records",
     .label = "Video format"},
    {"files.page", SETTING_TEXT, AT(files.page), "", .help = "where the toy is online, for links; empty for bare codes",
     .label = "Page"},
};

const SettingTable preferences_table = TABLE(rows);

WindowWish preferences_window(const Preferences *preferences, bool headless) {
    enum { WIDE = 1280, TALL = 760, SQUARE = 1000 };
    WindowWish wish = preferences->window;
    wish.width = wish.width > 0 ? wish.width : headless ? SQUARE : WIDE;
    wish.height = wish.height > 0 ? wish.height : headless ? SQUARE : TALL;
    return wish;
}
