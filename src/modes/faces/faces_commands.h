/* The commands that change a world of faces, and the world written as commands. */
#pragma once

#include "modes/faces/faces_common.h"

/* ---- For what is built into the arena, and for the faces as a gas ---- */

/* Why a fixture was refused. */
const char *fixture_refusal(BounceStatus fit);
/* Whether a fixture was accepted. If not, it gives the reason as the change's error. */
bool fixtures_report(Change *change, BounceStatus fit);
bool fixtures_apply_add(Change *change, const Command *command);
bool fixtures_apply_erase(Change *change, const Command *command);
bool fixtures_apply_shift(Change *change, const Command *command);
bool fixtures_apply_press(Change *change, const Command *command);
bool fixtures_apply_plunge(Change *change, const Command *command);
bool fixtures_apply_piston(Change *change, const Command *command);
bool fixtures_apply_hoist(Change *change, const Command *command);
bool fixtures_apply_heat(Change *change, const Command *command);

Container fixtures_container(const void *world);
bool fixtures_next_tally(const void *world, size_t *cursor, Tally *tally);

static inline Command fixture_command(Fixture fixture) {
    const Rotor *rotor = &fixture.rotor;
    if (fixture.kind == FIXTURE_FLIPPER && rotor->angle == rotor->rest && !rotor->is_pressed && rotor->wait == 0)
        fixture.rotor.angle = INFINITY; /* which need not be written */
    return (Command){COMMAND_WALL + fixture.kind, .fixture = fixture};
}

static inline bool command_adds_a_fixture(CommandKind kind) {
    return kind >= COMMAND_WALL && kind < COMMAND_WALL + FIXTURE_KINDS;
}

extern const Mode faces_mode;
extern const ModeInstruments faces_instruments;
extern const ModeTools faces_tools;
extern const ModePicture faces_picture;

bool faces_apply_arena(Change *change, const Command *command);
bool faces_apply_spawn(Change *change, const Command *command);
bool faces_apply_pop(Change *change, const Command *command);
bool faces_apply_remove(Change *change, const Command *command);
bool faces_apply_empty(Change *change, const Command *command);
bool faces_apply_edit(Change *change, const Command *command);
bool faces_apply_fill(Change *change, const Command *command);
bool faces_apply_gas(Change *change, const Command *command);
bool faces_apply_shuffle(Change *change, const Command *command);
bool faces_apply_state(Change *change, const Command *command);
bool faces_apply_saved(Change *change, const Command *command);

/* A face with the values of an edit, whether or not they make sense. */
Face face_edited(Face face, const FaceRules *rules, const Edit *edit);
bool faces_would_fit(const void *world, const void *rules, const Body *body);
void faces_describe(const void *any, CommandSink sink);
