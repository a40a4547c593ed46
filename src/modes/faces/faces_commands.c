#include "modes/faces/faces_commands.h"

#include "formats/command_text.h"
#include "modes/faces/fixtures_commands.h"

#define SAVED_OVERLAP 1e-8 /* more than a run ever leaves */

bool faces_apply_spawn(Change *change, const Command *command) {
    const FaceRecipe *recipe = &command->spawn.recipe;
    BounceFaceDef face = {{command->spawn.at.x, command->spawn.at.y},
                          {recipe->velocity.x, recipe->velocity.y},
                          recipe->radius,
                          recipe->density,
                          command->spawn.generation};
    BounceStatus fit = bounce_add_face(faces_under(change->world, change->rules), &face, NULL);
    change->outcome = (Outcome){fit == BOUNCE_OK                                               ? OUTCOME_BORN
                                : fit == BOUNCE_OVERLAPS && faces_physics(change->rules).anger ? OUTCOME_ANGERED
                                                                                               : OUTCOME_REFUSED,
                                vec3_from_vec2(command->spawn.at), command->spawn.recipe.radius};
    return true;
}

static bool take_out(Change *change, const Face *face) {
    change->outcome = (Outcome){OUTCOME_REMOVED, vec3_from_vec2(face->position), face->radius};
    return bounce_remove_face(change->world, face->id) == BOUNCE_OK;
}

bool faces_apply_pop(Change *change, const Command *command) {
    const Face *face = faces_at(change->world, command->at);
    return !face || take_out(change, face);
}

bool faces_apply_remove(Change *change, const Command *command) {
    size_t index;
    return mode_find_body(&faces_mode, change, command->id, &index) &&
           take_out(change, &((Faces *)change->world)->faces.items[index]);
}

static Face face_as(const Faces *world, const Body *body) {
    const Face *old = faces_find(world, body->id);
    Face face = old ? *old : (Face){.id = NO_BODY};
    face.position = vec2_from_vec3(body->position);
    face.velocity = vec2_from_vec3(body->velocity);
    face.radius = body->radius;
    face.density = body->density;
    face.generation = body->generation;
    return face;
}

bool faces_would_fit(const void *world, const void *rules, const Body *body) {
    FaceRules physics = faces_physics(rules);
    return faces_preview_edit(world, &physics, face_as(world, body)) == BOUNCE_OK;
}

bool faces_apply_edit(Change *change, const Command *command) {
    Faces *world = change->world;
    FaceRules rules = faces_physics(change->rules);
    size_t index;
    Body body;
    if (!mode_edit_body(&faces_mode, change, &command->edit, &index, &body))
        return false;
    if (command->edit.given & EDIT_BIT(EDIT_MASS)) {
        if (!rules.density)
            return error_set(change->error, "with density off every mass is 1; turn it on to set a mass");
        body.density = body.mass / (PI * square(body.radius));
    }
    if (!number_check(body.density, &edit_ranges[EDIT_DENSITY], change->error))
        return false;
    return faces_edit(world, &rules, face_as(world, &body)) == BOUNCE_OK ||
           error_set(change->error, "there is no room for the face there");
}

bool faces_apply_fill(Change *change, const Command *command) {
    Faces *world = change->world;
    FaceRules rules = faces_physics(change->rules);
    size_t first = world->faces.count;
    if (first + command->fill.count > MAX_BODIES)
        return error_set(change->error, "that would pass the limit of %d faces", MAX_BODIES);
    if (bounce_add_crowd(faces_under(world, change->rules), &command->fill) != BOUNCE_OK)
        return error_set(change->error, "there is no room for %zu such faces", command->fill.count);
    for (size_t i = first; command->kind == COMMAND_CROWD && i < world->faces.count; i++) {
        Face *face = &world->faces.items[i];
        face->angle = rules.spin ? random_between(&world->core.random, -PI, PI) : 0;
        face->spin *= random_between(&world->core.random, -1.5, 1.5);
    }
    return true;
}

bool faces_apply_state(Change *change, const Command *command) {
    mode_restore_core(change->world, command);
    return true;
}

static BounceStatus fit_saved(Faces *world, const Face *face, bool is_ghost) {
    return faces_fit_under(world, &(FaceRules){.ghosts = is_ghost}, face->position, face->radius, SAVED_OVERLAP);
}

bool faces_apply_saved(Change *change, const Command *command) {
    BounceStatus fit =
        fit_saved(change->world, &command->face, command->kind == COMMAND_GHOST || faces_physics(change->rules).ghosts);
    if (fit != BOUNCE_OK)
        return error_set(change->error, "this face overlaps %s",
                         fit == BOUNCE_OUTSIDE   ? "the boundary"
                         : fit == BOUNCE_BLOCKED ? "a wall or a peg"
                                                 : "another");
    faces_add(change->world, command->face);
    return true;
}

/* Faces overlap while contacts are off, and for a while after. From the first that does, they are saved as ghosts. */
void faces_describe(const void *any, CommandSink sink) {
    const Faces *world = any;
    Faces placed = {0};
    bool overlaps = false;
    command_send(sink, mode_describe_core(&world->core, 0, 0));
    fixtures_describe(world, sink);
    for (const Face *face = world->faces.items; face && face < world->faces.items + world->faces.count; face++) {
        overlaps = overlaps || fit_saved(&placed, face, false) == BOUNCE_OVERLAPS;
        if (!overlaps)
            faces_add(&placed, *face);
        command_send(sink, (Command){overlaps ? COMMAND_GHOST : COMMAND_FACE, .face = *face});
    }
    faces_free(&placed);
}
