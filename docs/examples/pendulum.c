/* A pendulum of 1 m, let go at 60 degrees. It swings more slowly than the formula for small swings says. */
#include <bounce.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    const double pi = acos(-1), length = 1, angle = pi / 3;
    BounceWorld *world;
    if (bounce_create(3, 3, 1, &world) != BOUNCE_OK)
        return 1;
    BounceRules rules = bounce_default_rules();
    rules.gravity = 9.81;
    bounce_set_rules(world, &rules);

    uint32_t id;
    BounceFaceDef bob = bounce_default_face();
    bob.position = (BounceVec2){length * sin(angle), -length * cos(angle)};
    bounce_add_face(world, &bob, &id);
    bounce_hang(world, id, (BounceVec2){0, 0}, 0, NULL);

    /* It first passes the bottom after a quarter of its period, x / vx seconds before the step ends. */
    BounceFace face;
    do {
        bounce_step(world);
        bounce_get_face(world, 0, &face);
    } while (face.position.x > 0);
    double period = 4 * (bounce_time(world) - face.position.x / face.velocity.x);
    printf("period %.3f s; for a small swing it is %.3f s\n", period, 2 * pi * sqrt(length / rules.gravity));
    bounce_destroy(world);
    return 0;
}
