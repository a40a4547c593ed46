/* The table of settings. The file, --set, scripts, the panel and the messages all read it. */
#pragma once

#include "formats/keys.h"
#include "sim/balls/balls.h"
#include "sim/boids/boids.h"
#include "sim/faces/face.h"
#include "sim/spheres/spheres.h"

enum {
    SETTING_TEXT_BYTES = 1024,
    SETTING_NAME_BYTES = 48,
    ASSIGNMENT_BYTES = SETTING_TEXT_BYTES + 64,
    COLOUR_OF_THEME = -1,
    MAX_TRAILS = 1000
};

/* The members that hold a choice count from 0 in the order of the table's list. */
enum { RENDERER_AUTO, RENDERER_GPU, RENDERER_SOFTWARE };
enum { FACES_PLAIN, FACES_BY_GENERATION, FACES_BY_DENSITY };
enum { VIDEO_GIF, VIDEO_MP4 };

typedef struct {
    struct {
        int width, height, max_height, renderer;
        bool fullscreen;
    } window;
    struct {
        bool visible;
        int scale;
        char font[SETTING_TEXT_BYTES];
    } hud;
    struct {
        int theme;
        bool effects, trails, shadows;
        double trail_seconds;
        int trail_count;
    } look;
    struct {
        int background, face, anger, border, text; /* 0xRRGGBB, or COLOUR_OF_THEME */
    } colours;
    struct {
        bool enabled;
        double volume;
    } sound;
    struct {
        bool arrows, centre, plots, histogram, hover;
    } lab;
    struct {
        char folder[SETTING_TEXT_BYTES];
        int video;
    } files;
    struct {
        FaceRules rules;
        int colour, fill;
    } faces;
    struct {
        BallRules rules;
        int count;
    } balls;
    struct {
        SphereRules rules;
        int count;
        bool cube;
    } spheres;
    struct {
        BoidRules rules;
        bool follow;
    } boids;
    Binding keys[MAX_ACTIONS];
} Settings;

typedef enum {
    SETTING_SWITCH,
    SETTING_NUMBER,
    SETTING_WHOLE,
    SETTING_CHOICE,
    SETTING_COLOUR,
    SETTING_TEXT,
    SETTING_KEYS
} SettingType;

typedef struct {
    char name[SETTING_NAME_BYTES]; /* section.key */
    SettingType type;
    size_t offset;
    const char *initial; /* the default, as it would be typed */
    double low, high;
    const char *choices; /* with spaces between */
    const char *help;
} SettingSpec;

/* Settings are numbered from 0. The hotkeys come last, one for each action. */
size_t settings_count(void);
SettingSpec settings_spec(size_t index);
bool settings_in_section(const SettingSpec *spec, const char *section);
/* Ignores case, and takes "color" and "center". Returns -1 for an unknown name, with the nearest in the error. */
int settings_find(const char *name, Error *error);

Settings settings_defaults(void);
/* Changes nothing unless the text is a good value. The error gives the cause and leaves the place to the caller. */
bool settings_parse(Settings *settings, size_t index, const char *text, Error *error);
/* The same for "NAME VALUE" or "NAME=VALUE". Returns the index, or -1. */
int settings_assign(Settings *settings, const char *assignment, Error *error);
/* What no single range can say: that the balls' count and speed are within the limit together. */
bool settings_check(const Settings *settings, Error *error);

/* Writes the value as it would be typed, in at most SETTING_TEXT_BYTES. Returns `text`. */
char *settings_format(const Settings *settings, size_t index, char *text);
/* Writes "NAME VALUE" for settings_assign, in at most ASSIGNMENT_BYTES. Returns `text`. */
char *settings_assignment(const Settings *settings, size_t index, char *text);
/* A switch, number or choice as a number. */
double settings_number(const Settings *settings, size_t index);
/* Writes the next value up (1) or down (-1) from the present one, for a key press. Switches, choices and colours go
 * round, and numbers go along 1, 1.5, 2, 3, 5, 7, 10. Returns false for a text or a key. */
bool settings_step(const Settings *settings, size_t index, int direction, char *text);
