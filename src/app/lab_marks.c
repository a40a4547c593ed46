/* The overlays that lie on the bodies themselves. */
#include "app/app.h"

#define ARROW_SECONDS 0.4 /* an arrow is as long as the flight in this time, in any mode */
#define HOVER_SECONDS 0.35
#define PARKED_SECONDS 1.5
enum { MOST_ARROWS = 3000, MOST_LINES = 8 };

static void draw_arrows(const App *app, const Stage *stage) {
    const Mode *mode = app_mode(app);
    double seconds = ARROW_SECONDS * (mode->pace ? mode->pace(stage->settings) : 1);
    size_t count = timeline_count(&app->timeline), every = count / MOST_ARROWS + 1;
    for (size_t i = 0; i < count; i++) {
        Body body = timeline_body(&app->timeline, i, stage->fraction);
        double speed = vec3_length(body.velocity);
        if (body.id % every != 0 || speed == 0)
            continue;
        Vec3 tip = vec3_add_scaled(body.shown, body.velocity, lesser(seconds, mode->framing.half.x / speed));
        Projected from = camera_project(stage->camera, body.shown), to = camera_project(stage->camera, tip);
        if (from.scale > 0 && to.scale > 0)
            draw_arrow(stage->list, from.at, to.at, stage->line * (count > 200 ? 0.5 : 1), stage->palette->good);
    }
}

/* The engineer's mark: a circle in quarters. */
static void draw_centre_of_mass(const App *app, const Stage *stage) {
    Vec2 at = camera_project(stage->camera, measures_take(&app->timeline, stage->fraction).centre).at;
    double radius = 5.5 * stage->line;
    draw_disc(stage->list, at, radius + 1.5 * stage->line, stage->palette->background);
    draw_ring(stage->list, at, radius, stage->line, stage->palette->accent);
    for (int side = -1; side <= 1; side += 2) {
        Vec2 reach = {side * radius, side * radius};
        Vec2 corners[] = {at, {at.x + reach.x, at.y}, vec2_add_scaled(at, reach, 0.72), {at.x, at.y + reach.y}};
        draw_polygon(stage->list, corners, 4, stage->palette->accent);
    }
}

void lab_draw_marks(const App *app, const Stage *stage) {
    if (stage->settings->lab.arrows)
        draw_arrows(app, stage);
    if (stage->settings->lab.centre && timeline_count(&app->timeline) > 0)
        draw_centre_of_mass(app, stage);
}

typedef struct {
    const char *name;
    char value[64];
} Line;

static void add_vector(Line *line, const char *name, Vec3 vector, bool flat) {
    line->name = name;
    text_format(line->value, sizeof line->value, flat ? "%.3g, %.3g" : "%.3g, %.3g, %.3g", vector.x, vector.y,
                vector.z);
}

static int describe_body(const Body *body, const char *noun, bool flat, Line *lines) {
    const struct {
        const char *name;
        double value;
        bool shown;
    } numbers[] = {
        {noun, body->id, true},
        {"generation", (double)body->generation, flat},
        {"speed", vec3_length(body->velocity), true},
        {"mass", body->mass, body->mass > 0},
        {"radius", body->radius, body->radius > 0},
        {"spin", body->spin, flat},
    };
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        lines[count].name = numbers[i].name;
        text_format(lines[count].value, sizeof lines[count].value, i < 2 ? "%.0f" : "%.4g", numbers[i].value);
        count += numbers[i].shown;
    }
    add_vector(&lines[count++], "position", body->position, flat);
    add_vector(&lines[count++], "velocity", body->velocity, flat);
    return count;
}

/* It waits a moment first, and ignores what drifts under a parked pointer, so that cards do not pop up unasked. */
static bool find_hovered(App *app, Body *body) {
    const double slack = 6;
    const Hand *hand = &app->hand;
    Camera camera = screen_camera(app);
    Lab *lab = &app->lab;
    bool pointing = app->pacer.paused || app->now - hand->moved_at < PARKED_SECONDS;
    bool looking = app_settings(app)->lab.hover && hand->present && hand->drag == DRAG_NONE &&
                   !hand->still_after_click && !app->viewpoints[app->timeline.current].following &&
                   (pointing || lab->hovering);
    bool found = looking && hand_find_body(app, &camera, hand->at, slack, body);
    bool same = found && lab->hovering && body->id == lab->hovered;
    lab->hovering = same || (found && pointing);
    lab->hovered = found ? body->id : 0;
    lab->hovered_since = same ? lab->hovered_since : app->now;
    return lab->hovering && (app->pacer.paused || app->now - lab->hovered_since >= HOVER_SECONDS);
}

void lab_draw_numbers(App *app, const Stage *stage, const Ui *ui) {
    Body body;
    if (!find_hovered(app, &body))
        return;
    Line lines[MOST_LINES];
    int count = describe_body(&body, app_mode(app)->noun, stage->camera->flat, lines), pad = ui_pad(ui);
    int names = text_width(ui->pen, "generation  "), values = text_width(ui->pen, "-0.000, -0.000");
    for (int i = 0; i < count; i++)
        values = (int)greater(values, text_width(ui->pen, lines[i].value));

    Projected centre = camera_project(stage->camera, body.shown);
    double radius = body.radius * centre.scale + 2 * stage->line;
    draw_ring(stage->list, centre.at, radius, stage->line, stage->palette->accent);
    Rect card = {0, 0, names + values + 3 * pad, count * pen_line(ui->pen) + 2 * pad};
    double left = centre.at.x + radius + pad + card.width <= ui->free.width ? centre.at.x + radius + pad
                                                                            : centre.at.x - radius - pad - card.width;
    card.left = (int)clamp(left, 0, ui->free.width - card.width);
    card.top = (int)clamp(centre.at.y - card.height / 2.0, ui->free.top, ui->free.top + ui->free.height - card.height);
    ui_card(ui, card, ui->palette->border);
    for (int i = 0; i < count; i++) {
        int x = card.left + 3 * pad / 2, y = card.top + pad + i * pen_line(ui->pen);
        text_draw(ui->pen, x, y, i == 0 ? ui->palette->accent : ui->palette->dim, lines[i].name);
        text_draw(ui->pen, x + names, y, i == 0 ? ui->palette->accent : ui->palette->text, lines[i].value);
    }
}
