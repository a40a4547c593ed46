/* The picture of a frame of an output, with marks on what is amiss. */
#include "modes/common/tank_picture.h"
#include "modes/view/viewer.h"

#define USUAL_SIZE 0.01    /* an output does not say how big its fish are */
#define LONGEST_ARROW 0.16 /* of the two forces on a fish */
enum { MOST_MARKS = 500 };

bool viewer_is_outside(const TankItem *fish) {
    const double rounding = 1e-6; /* of six digits */
    return !fish->is_lost && !vec3_inside(fish->position, vec3_add(TANK_HALF, vec3_splat(rounding)));
}

static Colour colour_of(const TankItem *item, Colour usual) {
    const float *c = item->colour;
    return item->coloured ? (Colour){(uint8_t)(255 * c[0]), (uint8_t)(255 * c[1]), (uint8_t)(255 * c[2]), 255} : usual;
}

/* For sorting, all is numbered: the fish, the food, and the overlay. */
static const TankItem *item_numbered(const Screening *shown, size_t number) {
    const TankItems *fish = &shown->frame.fish, *food = &shown->frame.food;
    return number < fish->count                 ? &fish->items[number]
           : number < fish->count + food->count ? &food->items[number - fish->count]
                                                : &shown->overlay.fish.items[number - fish->count - food->count];
}

static Colour overlay_colour(const Stage *stage) {
    return colour_faded(colour_mix(stage->palette->text, stage->palette->cool, 0.25), 0.55);
}

static void draw_contents(const Screening *shown, double length, const Stage *stage) {
    DrawList *list = stage->list;
    size_t fish = shown->frame.fish.count, solid = fish + shown->frame.food.count;
    double seconds = (double)shown->index / shown->rate;
    list->order.count = 0;
    for (uint32_t i = 0; i < solid + shown->overlay.fish.count; i++)
        if (!item_numbered(shown, i)->is_lost)
            draw_order_add(list, i,
                           vec3_distance_squared(item_numbered(shown, i)->position, camera_eye(stage->camera)));
    draw_order_sort(list);
    for (size_t i = 0; i < list->order.count; i++) {
        uint32_t number = list->order.items[i].item, id = number < solid ? number : number - (uint32_t)solid;
        const TankItem *item = item_numbered(shown, number);
        Colour colour = number >= solid ? overlay_colour(stage)
                                        : colour_of(item, number < fish ? tank_fish_colour(&(Body){.id = id}, stage)
                                                                        : tank_food_colour());
        if (number >= fish && number < solid)
            tank_draw_food(item->position, colour, stage);
        else
            tank_draw_fish(&(Fish){item->position, item->velocity, length, tank_fish_beat(id, seconds), colour}, stage);
    }
}

/* A ring round the stray, and a line to where it left the tank, which shows even if the fish is far out of sight. */
static void mark_stray(Vec3 position, double length, const Stage *stage) {
    Projected at = camera_project(stage->camera, position),
              wall = camera_project(stage->camera, vec3_confine(position, TANK_HALF));
    draw_disc(stage->list, wall.at, 1.5 * stage->line, stage->palette->anger);
    if (at.scale > 0) {
        draw_ring(stage->list, at.at, greater(0.7 * length * at.scale, 4), stage->line, stage->palette->anger);
        draw_line(stage->list, wall.at, at.at, 0.6 * stage->line, colour_faded(stage->palette->anger, 0.6));
    }
}

static void mark_lost(Vec3 last_seen, const Stage *stage) {
    Projected at = camera_project(stage->camera, last_seen);
    double arm = 3.5 * stage->line;
    if (at.scale <= 0)
        return;
    draw_disc(stage->list, at.at, 2.2 * arm, stage->palette->anger);
    draw_cross(stage->list, at.at, arm, 1.6 * stage->line, colour_hex(0xFFFFFF));
}

static void mark_strays_and_lost(const Screening *shown, double length, const Stage *stage) {
    for (size_t i = 0, marks = 0; i < shown->frame.fish.count && marks < MOST_MARKS; i++) {
        const TankItem *fish = &shown->frame.fish.items[i];
        if (fish->is_lost)
            mark_lost(shown->last_seen.items[i], stage);
        else if (viewer_is_outside(fish))
            mark_stray(fish->position, length, stage);
        marks += fish->is_lost || viewer_is_outside(fish);
    }
}

static void draw_diamond(Vec2 centre, double radius, const Stage *stage) {
    Vec2 corner = {radius, 0};
    for (int side = 0; side < 4; side++, corner = vec2_perpendicular(corner))
        draw_line(stage->list, vec2_add(centre, corner), vec2_add(centre, vec2_perpendicular(corner)), stage->line,
                  colour_hex(WRONG_COLOUR));
}

/* Where most are wrong, marks would only hide the fish. */
static void mark_wrong(const Screening *shown, double length, const Stage *stage) {
    size_t wrong = 0;
    for (size_t i = 0; i < shown->judgements.count; i++)
        wrong += shown->judgements.items[i].is_wrong;
    for (size_t i = 0; wrong <= shown->sound.count / 2 + 1 && wrong <= MOST_MARKS && i < shown->sound.count; i++) {
        uint32_t id = shown->sound.items[i];
        Projected at = camera_project(stage->camera, shown->frame.fish.items[id].position);
        if (id < shown->judgements.count && shown->judgements.items[id].is_wrong && at.scale > 0)
            draw_diamond(at.at, greater(0.8 * length * at.scale, 5), stage);
    }
}

/* One force may be a hundred times the other, so an arrow grows as the square root, from a length that can be seen. */
static Projected arrow_tip(Vec3 position, Vec3 force, double largest, double longest, const Stage *stage) {
    double length = longest * greater(sqrt(vec3_length(force) / largest), 0.35);
    return camera_project(stage->camera, vec3_add_scaled(position, vec3_unit(force), length));
}

/* The expected is the wider, so that both show where they agree. */
static void draw_forces(Vec3 position, const Judgement *judgement, const Stage *stage) {
    const Vec3 forces[] = {judgement->expected, judgement->actual};
    double largest = greater(vec3_length(forces[0]), vec3_length(forces[1])), longest = LONGEST_ARROW;
    Projected from = camera_project(stage->camera, position);
    if (!(largest > 0 && isfinite(largest)) || from.scale <= 0)
        return;
    for (int i = 0; i < 2; i++)
        while (longest > LONGEST_ARROW / 8 &&
               !rect_holds(stage->area, arrow_tip(position, forces[i], largest, longest, stage).at))
            longest *= 0.8;
    for (int i = 0; i < 2; i++) {
        Projected to = arrow_tip(position, forces[i], largest, longest, stage);
        double width = (i ? 1.4 : 2.8) * stage->line;
        if (to.scale <= 0)
            continue;
        draw_line(stage->list, from.at, vec2_add_scaled(from.at, vec2_sub(to.at, from.at), 0.8),
                  width + 1.2 * stage->line, colour_faded(colour_hex(0x081018), 0.7));
        draw_arrow(stage->list, from.at, to.at, width, colour_hex(i ? judgement_colour(judgement) : EXPECTED_COLOUR));
    }
}

static void tie_to_overlay(const TankItem *fish, const TankItem *overlay, double length, const Stage *stage) {
    if (overlay->is_lost)
        return;
    Projected from = camera_project(stage->camera, fish->position),
              to = camera_project(stage->camera, overlay->position);
    if (from.scale <= 0 || to.scale <= 0)
        return;
    draw_line(stage->list, from.at, to.at, stage->line, overlay_colour(stage));
    draw_ring(stage->list, to.at, greater(0.6 * length * to.scale, 4), stage->line, overlay_colour(stage));
}

void viewer_draw(const void *world, const Stage *stage) {
    const Screening *shown = &((const Viewer *)world)->shown;
    const TankItems *fish = &shown->frame.fish;
    double length = tank_fish_length(USUAL_SIZE, fish->count);
    double seconds = stage->looks->effects && shown->frames > 0 ? (double)shown->index / shown->rate : 0;
    uint32_t chosen = stage->life ? stage->life->chosen : NO_BODY;
    tank_draw_behind(seconds, stage);
    draw_contents(shown, length, stage);
    tank_draw_front(seconds, stage);
    mark_wrong(shown, length, stage);
    mark_strays_and_lost(shown, length, stage);
    if (chosen < shown->judgements.count && chosen < fish->count)
        draw_forces(fish->items[chosen].position, &shown->judgements.items[chosen], stage);
    if (chosen < shown->overlay.fish.count && chosen < fish->count)
        tie_to_overlay(&fish->items[chosen], &shown->overlay.fish.items[chosen], length, stage);
}
