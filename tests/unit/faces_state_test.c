/* A world of faces goes on bit for bit from a snapshot, a copy, or its plain numbers in any order. */
#include "unit/faces_rig.h"

static void build_machine(void) {
    begin(2, 0.4);
    rules.density = true;
    add_wall(-1, -0.2, -0.3, -0.5);
    add_peg(0.1, -0.3, 0.05, 0.5);
    faces_add_fixture(&world, (Fixture){.kind = FIXTURE_DRAIN, .region = {{{-0.6, -0.45}, {-0.5, -0.3}}, "out"}});
    faces_add_fixture(&world, (Fixture){.kind = FIXTURE_SOURCE, .source = {{-0.3, 0.9}, {1, 0.02, {0, -1}}, 7, 1, 99}});
    fill(200, 0.03, 0.5);
    faces_move_piston(&world, 0.7, 0.25);
}

static void go_on(Faces *any) {
    for (int tick = 0; tick < 90; tick++) {
        if (tick == 70)
            faces_heat(any, &rules, 1e-3);
        faces_tick(any, &rules);
    }
}

/* Only what a scene file holds, and the faces backwards. */
static void rebuild(Faces *to, const Faces *from) {
    for (size_t i = 0; i < from->fixtures.count; i++)
        assert_int_equal(faces_add_fixture(to, from->fixtures.items[i]), BOUNCE_OK);
    to->piston = from->piston;
    for (size_t i = from->faces.count; i-- > 0;) {
        const Face *f = &from->faces.items[i];
        assert_int_equal(faces_fit(to, f->position, f->radius, 1e-12), BOUNCE_OK);
        faces_add(to, (Face){f->position, f->velocity, f->radius, .id = f->id, .density = f->density,
                             .generation = f->generation, .angle = f->angle, .spin = f->spin});
    }
    to->core = from->core;
}

static void check_alike(const Faces *other) {
    assert_int_equal(other->faces.count, world.faces.count);
    for (size_t i = 0; i < other->faces.count; i++)
        assert_memory_equal(&other->faces.items[i], face(other->faces.items[i].id), offsetof(Face, time));
    assert_near(faces_right(other), faces_right(&world), 0);
    assert_int_equal(other->fixtures.items[2].region.drained, world.fixtures.items[2].region.drained);
    assert_int_equal(other->fixtures.items[3].source.left, world.fixtures.items[3].source.left);
}

TEST(furnished_world_goes_on_alike_from_each_kind_of_save) {
    build_machine();
    play(0.5);
    Faces restored = {0}, copied = {0};
    for (int save = 0; save < 3; save++) { /* the piston is moving in the first, and faces sleep in the last */
        Faces rebuilt = {0};
        Bytes bytes = {0};
        faces_snapshot(&world, &bytes);
        faces_restore(&restored, test_keep(bytes.items));
        faces_copy(&copied, &world);
        assert_int_equal(copied.contacts.count, world.contacts.count);
        rebuild(&rebuilt, &world);
        go_on(&world);
        Faces *others[] = {&restored, &copied, &rebuilt};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            go_on(others[i]);
            check_alike(others[i]);
        }
        faces_free(&rebuilt);
        play(2);
    }
    assert_above(world.fixtures.items[2].region.drained, 0);
    faces_free(&restored);
    faces_free(&copied);
}

TEST(bare_snapshot_restores_a_bare_arena) {
    begin(0, 1);
    fill(10, 0, -1);
    Bytes bytes = {0};
    faces_snapshot(&world, &bytes);
    build_machine();
    play(0.1);
    faces_restore(&world, test_keep(bytes.items));
    assert_true(world.faces.count == 10 && world.fixtures.count == 0 && faces_area(&world) == 4);
}
