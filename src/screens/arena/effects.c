#include "screens/arena/effects.h"

#define AUDIBLE 2e-3 /* the least strength of a contact */
#define SQUASH_SECONDS 0.3
#define DEEPEST_SQUASH 0.17
#define LONGEST_SECONDS 0.7
enum { FLASHES_PER_TICK = 4, CUES_PER_TICK = 2, MOST_LOOKED_AT = 2000 };

static const double lifetimes[] = {[SPARK_FLASH] = 0.22,
                                   [SPARK_LEVEL] = 0.4,
                                   [SPARK_BORN] = 0.25,
                                   [SPARK_REFUSED] = LONGEST_SECONDS,
                                   [SPARK_POPPED] = 0.4};

static void add_spark(Effects *effects, Spark spark) {
    effects->sparks[effects->next_spark++ % COUNT_OF(effects->sparks)] = spark;
    effects->last_began = spark.began;
}

void effects_add_cue(Effects *effects, Cue cue) {
    if (effects->cue_count < COUNT_OF(effects->cues))
        effects->cues[effects->cue_count++] = cue;
}

static void add_cue(Effects *effects, const ViewModel *model, const Camera *camera, Vec3 position, Cue cue) {
    cue.size /= frame_yardstick(model->frame);
    cue.pan = clamp(vec3_dot(position, camera->right) / frame_framing(model->frame).half.x, -1, 1);
    effects_add_cue(effects, cue);
}

/* From 0 toward 1. */
static double force_of(const Contact *contact) {
    return contact->strength / (contact->strength + 0.6);
}

static void squash(Effects *effects, const Contact *contact, double now) {
    Vec2 along = vec2_scale(vec2_from_vec3(contact_normal(contact)), DEEPEST_SQUASH * force_of(contact));
    for (int side = 0; side < 2 && contact->ids[side] != NO_BODY; side++)
        effects->hits[contact->ids[side] % SQUASHES] = (Hit){{contact->ids[side], along}, now};
    effects->last_began = now;
}

/* Keeps the strongest few in order, and returns how many contacts could be heard at all. */
static size_t find_strongest(const Contacts *contacts, const Contact **strongest) {
    size_t audible = 0;
    for (size_t i = 0; i < contacts->count && audible < MOST_LOOKED_AT; i++) {
        const Contact *contact = &contacts->items[i];
        if (contact->strength < AUDIBLE)
            continue;
        audible++;
        for (int place = 0; place < FLASHES_PER_TICK && contact; place++)
            if (!strongest[place] || contact->strength > strongest[place]->strength)
                SWAP(const Contact *, contact, strongest[place]);
    }
    return audible;
}

static void flash(Effects *effects, const ViewModel *model, const Contact *contact, double radius, double share) {
    double force = force_of(contact), brightness = contact->kind == CONTACT_WALL ? 0.6 * force : 0.3 + 0.7 * force;
    if (mode_is_flat(model->frame->mode) || (contact->kind != CONTACT_WALL && force > 0.4))
        add_spark(effects, (Spark){SPARK_FLASH, contact_position(contact), radius, share * brightness, model->now});
    for (int side = 0; side < 2; side++) {
        Vec3 centre = vec3_add_scaled(contact_position(contact), contact_normal(contact),
                                      side ? contact->radii[1] : -contact->radii[0]);
        if (contact->deepens[side])
            add_spark(effects, (Spark){SPARK_LEVEL, centre, contact->radii[side], share, model->now});
    }
}

void effects_after_tick(Effects *effects, const ViewModel *model, const Camera *camera) {
    static const CueKind cues[] = {[CONTACT_WALL] = CUE_WALL, [CONTACT_BODIES] = CUE_HIT, [CONTACT_MEAL] = CUE_POP};
    const Contacts *contacts = frame_contacts(model->frame);
    const Contact *strongest[FLASHES_PER_TICK] = {0};
    /* In a crowd each collision matters less, and all of them together must not become a strobe or a din. */
    double share = 1 / sqrt(clamp((double)find_strongest(contacts, strongest) / 4, 1, 16));
    for (int i = 0; i < FLASHES_PER_TICK && strongest[i]; i++) {
        const Contact *contact = strongest[i];
        double radius =
            contact->kind == CONTACT_BODIES ? lesser(contact->radii[0], contact->radii[1]) : contact->radii[0];
        CueKind kind = contact->deepens[0] || contact->deepens[1] ? CUE_LEVEL : cues[contact->kind];
        flash(effects, model, contact, radius, share);
        if (i < CUES_PER_TICK)
            add_cue(effects, model, camera, contact_position(contact),
                    (Cue){kind, radius, force_of(contact) * share, 0});
    }
    for (size_t i = 0; i < contacts->count && i < MOST_LOOKED_AT; i++)
        if (contacts->items[i].strength > 25 * AUDIBLE)
            squash(effects, &contacts->items[i], model->now);
}

void effects_after_command(Effects *effects, const ViewModel *model, const Camera *camera, Outcome outcome) {
    static const struct {
        SparkKind spark;
        CueKind cue;
        double size, loudness;
    } kinds[] = {[OUTCOME_BORN] = {SPARK_BORN, CUE_POP, 1, 0.7},
                 [OUTCOME_REFUSED] = {SPARK_REFUSED, CUE_WALL, 1, 0.7},
                 [OUTCOME_ANGERED] = {SPARK_REFUSED, CUE_GROWL, 1, 0.7},
                 [OUTCOME_REMOVED] = {SPARK_POPPED, CUE_POP, 0.5, 0.9},
                 [OUTCOME_BURST] = {SPARK_POPPED, CUE_POP, 2, 1}};
    add_spark(effects, (Spark){kinds[outcome.kind].spark, outcome.position, outcome.radius, 1, model->now});
    add_cue(effects, model, camera, outcome.position,
            (Cue){kinds[outcome.kind].cue, outcome.radius * kinds[outcome.kind].size, kinds[outcome.kind].loudness, 0});
}

bool effects_are_moving(const Effects *effects, double now) {
    return effects->next_spark > 0 && now - effects->last_began < LONGEST_SECONDS;
}

/* A body is flattest just after a hit, and springs back. */
void effects_squash(const Effects *effects, double now, Liveliness *life) {
    for (size_t i = 0; i < SQUASHES; i++) {
        const Hit *hit = &effects->hits[i];
        double age = (now - hit->began) / SQUASH_SECONDS;
        if (age < 1)
            life->squashes[i] =
                (Squash){hit->deepest.id, vec2_scale(hit->deepest.along, square(1 - age) * fabs(cos(1.5 * PI * age)))};
    }
}

static void draw_rays(Vec2 centre, double from, double to, int count, Colour colour, const Stage *stage) {
    for (int i = 0; i < count; i++) {
        Vec2 ray = vec2_from_angle(2 * PI * (i + 0.5) / count);
        draw_line(stage->list, vec2_add_scaled(centre, ray, from), vec2_add_scaled(centre, ray, to), stage->line,
                  colour);
    }
}

static void draw_spark(const Spark *spark, double age, const Stage *stage) {
    const Palette *palette = stage->palette;
    Projected centre = camera_project(stage->camera, spark->position);
    double radius = spark->radius * centre.scale, fade = spark->brightness * (1 - age), eased = 1 - square(1 - age);
    double glow = clamp(0.7 * radius, 4, 25 * stage->line) * (0.6 + 0.6 * eased);
    switch (spark->kind) {
    case SPARK_FLASH:
        draw_glow(stage->list, centre.at, (Vec2){glow, glow}, 1 / (centre.distance - 0.7 * spark->radius),
                  colour_faded(palette->accent, fade));
        break;
    case SPARK_LEVEL:
        draw_ring(stage->list, centre.at, radius * (1.05 + 0.5 * eased), 1.5 * stage->line * (1 - age),
                  colour_faded(palette->accent, fade));
        if (radius > 10)
            draw_rays(centre.at, radius * (1.2 + 0.6 * eased), radius * (1.45 + 0.4 * eased), 10,
                      colour_faded(palette->accent, fade), stage);
        break;
    case SPARK_BORN:
        draw_ring(stage->list, centre.at, radius * (1 + 0.35 * eased), stage->line, colour_faded(palette->good, fade));
        break;
    case SPARK_REFUSED:
        draw_ring(stage->list, centre.at, radius, stage->line, colour_faded(palette->accent, 2 * fade));
        draw_rays(centre.at, 0, 0.5 * radius, 4, colour_faded(palette->accent, 2 * fade), stage);
        break;
    case SPARK_POPPED:
        draw_rays(centre.at, radius * (0.6 + eased), radius * (1 + 0.7 * eased), 14, colour_faded(palette->face, fade),
                  stage);
        break;
    }
}

void effects_draw(const Effects *effects, double now, const Stage *stage) {
    for (const Spark *spark = effects->sparks; spark < effects->sparks + COUNT_OF(effects->sparks); spark++) {
        double age = (now - spark->began) / lifetimes[spark->kind];
        /* A refusal must be seen, and it only fades. */
        if (spark->brightness > 0 && age < 1 && (stage->looks->effects || spark->kind == SPARK_REFUSED))
            draw_spark(spark, age, stage);
    }
}
