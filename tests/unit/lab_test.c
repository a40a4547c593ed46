#include "harness/check.h"

#include "app/measures.h"

TEST(measures_add_up_energy_momentum_and_centre) {
    Settings settings = settings_defaults();
    Timeline timeline;
    Error error;
    settings.faces.rules.gravity = 2;
    timeline_start(&timeline, &settings, 1, 0);
    double unit = 1 / (PI * 0.01); /* the density that gives a mass of 1 */
    assert_true(timeline_apply(&timeline, &COMMAND_OF(COMMAND_SPAWN, -0.4, 0, 3 * unit, 0.1, 1, 0), &error));
    assert_true(timeline_apply(&timeline, &COMMAND_OF(COMMAND_SPAWN, 0.4, 0.8, unit, 0.1, 0, -2), &error));
    Measures sum = measures_take(&timeline, 1);
    assert_near(sum.kinetic, 1.5 + 2, 1e-14);
    assert_near(sum.potential, 6 + 3.6, 1e-14);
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
