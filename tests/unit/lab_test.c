#include "harness/check.h"

#include "modes/faces/faces_common.h"
#include "timeline/frame.h"

TEST(measures_add_up_energy_momentum_and_centre) {
    Settings settings = settings_defaults();
    Timeline timeline;
    Error error;
    settings_put(&settings, &(Assignment){settings_named("faces.gravity"), "2"});
    timeline_init(&timeline, &settings.rules, 1, 0, false);
    timeline_begin(&timeline);
    double unit = 1 / (PI * 0.01); /* the density that gives a mass of 1 */
    Command heavy = faces_spawn_command((Vec2){-0.4, 0}, (FaceRecipe){3 * unit, 0.1, {1, 0}});
    Command light = faces_spawn_command((Vec2){0.4, 0.8}, (FaceRecipe){unit, 0.1, {0, -2}});
    assert_true(timeline_apply(&timeline, &heavy, &error));
    assert_true(timeline_apply(&timeline, &light, &error));
    const Document *document = timeline.shown;
    Measures sum = measures_take(document->mode, document->world, &document->setup.rules, 1);
    assert_near(sum.kinetic, 1.5 + 2, 1e-14);
    assert_near(sum.potential, 3 * 2 * 0.9 + 2 * 1.7, 1e-14); /* heights are from resting on the floor */
    assert_vec3(sum.momentum, 3, -2, 0, 1e-14);
    assert_vec3(sum.centre, -0.2, 0.2, 0, 1e-14);
    timeline_free(&timeline);
}

TEST(maxwell_boltzmann_has_area_one_and_mean_square_one) {
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        double area = 0, mean_square = 0;
        for (int i = 0; i < 8000; i++) {
            double u = (i + 0.5) / 1000, part = maxwell_boltzmann(u, dimensions) / 1000;
            area += part;
            mean_square += part * u * u;
        }
        assert_near(area, 1, 1e-6);
        assert_near(mean_square, 1, 1e-6);
    }
}
