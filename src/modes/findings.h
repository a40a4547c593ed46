/* What a mode has found out about a file that it plays, in a form that the screens can show. */
#pragma once

#include "base/error.h"
#include "base/vec.h"

typedef enum { TONE_PLAIN, TONE_DIM, TONE_HEADING, TONE_GOOD, TONE_BAD } Tone;

typedef struct {
    Tone tone;
    char text[320];
} Finding;

enum { FINDINGS_MARKS = 512, FINDINGS_WARNINGS = 5 };

typedef struct {
    Finding headline; /* empty if there is nothing to say */
    Error warnings[FINDINGS_WARNINGS];
    bool marks[FINDINGS_MARKS]; /* each equal part of the timeline: whether something is wrong there */
    bool has_place;             /* the first such thing: */
    double place_ticks;
    uint32_t place_body;
    char place_name[48];
    const char *curve_title;

    ARRAY(Finding) paragraphs;
    ARRAY(Vec2) curve; /* against seconds */
} Findings;

/* The mean force on a body on its way to the frame that is shown. */
typedef struct {
    Vec3 expected, actual;
    bool is_wrong, is_vague;
} Judgement;

/* Their colours, wherever they are shown. */
#define EXPECTED_COLOUR 0x8CFFC0
#define WRONG_COLOUR 0xFF6A8A
#define RIGHT_COLOUR 0x58A8FF

/* Of the actual force. */
static inline uint32_t judgement_colour(const Judgement *judgement) {
    return judgement->is_wrong ? WRONG_COLOUR : RIGHT_COLOUR;
}
