/* What the pointer shows: the tool's preview, the body under it, the chosen body, and one that is in the hand. */
#include "screens/arena/marks.h"
#include "screens/arena/pointer.h"

#define THROW_SECONDS 0.09 /* a throw has the pointer's speed over this long */
#define LEAST_THROW 150.0  /* pixels a second; any slower is a drop */

/* In pixels a second, or zero for a pointer that is all but still. */
static Vec2 pointer_velocity(const Pointer *pointer, double now) {
    Vec2 velocity = {0, 0};
    for (size_t back = 2;
         back <= POINTER_SAMPLES && back <= pointer->sample_count && now - pointer->moved_at < THROW_SECONDS; back++) {
        size_t index = (pointer->sample_count - back) % POINTER_SAMPLES;
        double seconds = pointer->moved_at - pointer->samples[index].when;
        if (seconds > THROW_SECONDS)
            break;
        if (seconds > 0.2 * THROW_SECONDS)
            velocity = vec2_scale(vec2_sub(pointer->at, pointer->samples[index].at), 1 / seconds);
    }
    return vec2_length(velocity) >= LEAST_THROW ? velocity : (Vec2){0, 0};
}

/* The move in the world, at the depth of a place, that a move of the pointer stands for. */
static Vec3 move_beside(const Camera *camera, Vec3 place, Vec2 from, Vec2 to) {
    return vec3_sub(camera_unproject_at_depth(camera, to, place), camera_unproject_at_depth(camera, from, place));
}

Ruler pointer_ruler(const Pointer *pointer, const ViewModel *model, const Camera *camera) {
    Vec2 by = vec2_from_vec3(move_beside(camera, camera->target, pointer->pressed_at, pointer->at));
    return pointer->drag == DRAG_RULER ? ruler_moved(pointer->ruler, pointer->ruler_part, by, pointer_snap(model))
                                       : pointer->ruler;
}

/* A position or a velocity, on the grid or the line if the hand keeps to those. */
static Vec3 guided(Vec3 vector, const ViewModel *model) {
    double snap = pointer_snap(model);
    return (Vec3){snapped(vector.x, snap), pointer_keeps_to_line(model) ? 0 : snapped(vector.y, snap), vector.z};
}

Body pointer_carried(const Pointer *pointer, const ViewModel *model, const Camera *camera) {
    const double thrown_share = 0.6; /* of the pointer's speed, which is always more than it feels */
    Body body = pointer->held;
    double scale = greater(marks_arrow_scale(model->frame), 1e-9);
    if (pointer->drag == DRAG_ARROW) {
        choice_find(&pointer->choice, model, &body);
        Vec2 centre = camera_project(camera, body.shown).at;
        bool stops = vec2_length(vec2_sub(pointer->at, centre)) < 5 && !model->frame->mode->instruments->pace;
        body.velocity =
            guided(vec3_scale(move_beside(camera, body.shown, centre, pointer->at), stops ? 0 : 1 / scale), model);
        return body;
    }
    Vec3 room = vec3_max(vec3_sub(model->frame->mode->framing.half, vec3_splat(body.radius)), vec3_splat(0));
    body.shown = vec3_add(body.shown, move_beside(camera, body.shown, pointer->pressed_at, pointer->at));
    body.position = body.shown = vec3_confine(guided(body.shown, model), room);
    Vec2 velocity = pointer_velocity(pointer, model->now);
    if (vec2_length(velocity) > 0)
        body.velocity = vec3_scale(move_beside(camera, body.shown, pointer->at, vec2_add(pointer->at, velocity)),
                                   thrown_share * ARROW_SECONDS / scale);
    if (vec2_length(velocity) > 0 || pointer_keeps_to_line(model))
        body.velocity = guided(body.velocity, model);
    return body;
}

/* The tip is kept outside the body, or a slow one could not be picked up by its middle. */
Vec2 pointer_arrow_tip(const ViewModel *model, const Camera *camera, const Body *body) {
    const double clear = 16; /* pixels */
    Projected centre = camera_project(camera, body->shown);
    double longest = model->frame->mode->framing.half.x / greater(vec3_length(body->velocity), 1e-300);
    Vec3 tip = vec3_add_scaled(body->shown, body->velocity, lesser(marks_arrow_scale(model->frame), longest));
    Vec2 shaft = vec2_sub(camera_project(camera, tip).at, centre.at);
    double length = vec2_length(shaft), least = body->radius * centre.scale + clear;
    return vec2_add_scaled(centre.at, length > 0 ? vec2_unit(shaft) : (Vec2){1, 0}, greater(length, least));
}

static void draw_ring_round(const Body *body, double width, Colour colour, const Stage *stage) {
    Projected centre = camera_project(stage->camera, body->shown);
    draw_ring(stage->list, centre.at, greater(body->radius * centre.scale, 5 * stage->line) + 3.5 * stage->line,
              width * stage->line, colour);
}

/* The arrow is true to scale, and a thin line goes on from it to the handle. */
static void draw_handle(const ViewModel *model, const Body *body, Vec2 handle, const Stage *stage) {
    const Palette *palette = stage->palette;
    Vec2 centre = camera_project(stage->camera, body->shown).at;
    Vec2 tip =
        camera_project(stage->camera, vec3_add_scaled(body->shown, body->velocity, marks_arrow_scale(model->frame))).at;
    draw_line(stage->list, centre, handle, 2.4 * stage->line, colour_faded(palette->background, 0.6));
    draw_line(stage->list, centre, handle, 0.8 * stage->line, palette->good);
    draw_arrow(stage->list, centre,
               vec2_length(vec2_sub(tip, centre)) < vec2_length(vec2_sub(handle, centre)) ? tip : handle,
               1.8 * stage->line, palette->good);
    draw_rimmed_disc(stage->list, handle, 5.5 * stage->line, 1.8 * stage->line, (Vec2){0, 0}, palette->background,
                     palette->good);
}

static void draw_carried(const Pointer *pointer, const ViewModel *model, const Stage *stage) {
    const Frame *frame = model->frame;
    Body body = pointer_carried(pointer, model, stage->camera), there;
    if (pointer->drag == DRAG_ARROW) {
        draw_ring_round(&body, 1.4, stage->palette->accent, stage);
        draw_handle(model, &body, pointer->at, stage);
        return;
    }
    if (choice_find(&pointer->choice, model, &there)) { /* what is left behind is only a shadow of it */
        Projected centre = camera_project(stage->camera, there.shown);
        draw_disc(stage->list, centre.at, there.radius * centre.scale + 1,
                  colour_faded(stage->palette->background, 0.75));
    }
    bool fits = frame->mode->tools->fits(frame->world, &frame->setup.rules, &body);
    frame->mode->picture->draw_body(&body, stage);
    body.radius += 3.5 * stage->line / greater(camera_project(stage->camera, body.shown).scale, 1e-9);
    stage_draw_outline(body.shown, body.radius, fits, stage);
}

void pointer_draw(const Pointer *pointer, const ViewModel *model, const Stage *stage) {
    const Tool *tool = pointer_tool(pointer, model->frame);
    const Palette *palette = stage->palette;
    Body body;
    if (pointer_holds_a_body(pointer)) {
        draw_carried(pointer, model, stage);
        return;
    }
    bool is_on_handle = false;
    if (choice_find(&pointer->choice, model, &body)) {
        Vec2 handle = pointer_arrow_tip(model, stage->camera, &body);
        draw_ring_round(&body, 1.4, palette->accent, stage);
        is_on_handle = model->frame->mode->tools->editable && vec2_length(vec2_sub(handle, pointer->at)) < 14;
        if (model->frame->mode->tools->editable)
            draw_handle(model, &body, handle, stage);
    }
    bool is_on_body = !tool->builds && pointer_hovered(pointer, model, stage->camera, &body);
    if (is_on_body)
        draw_ring_round(&body, 1, tool->kind == TOOL_ERASE ? palette->anger : palette->dim, stage);
    bool previews = pointer->drag == DRAG_TOOL || (pointer->drag == DRAG_PRESSED && !pointer->has_held) ||
                    (pointer->drag == DRAG_NONE && !is_on_body && !is_on_handle &&
                     ruler_part_at(&pointer->ruler, model, stage->camera, pointer->at) == RULER_NOWHERE);
    ToolUse use = pointer_tool_use(pointer, model, stage->camera, stage->area);
    if (pointer->is_present && previews && tool->preview && (!tool->reaches || tool->reaches(&use)))
        tool->preview(&use, stage);
    else if (pointer->is_present && tool->kind == TOOL_ERASE)
        draw_cross(stage->list, pointer->at, 5 * stage->line, 1.5 * stage->line, palette->anger);
    else if (pointer->is_present && pointer->is_by_keys) /* the system's own pointer is somewhere else */
        draw_ring(stage->list, pointer->at, 4 * stage->line, 1.5 * stage->line, palette->accent);
}
