/* The gas law: 2,000 small faces in a box of 6 by 3 m press on it with P A = N kT. */
#include <bounce.h>

#include <stdio.h>

enum { COUNT = 2000, STEPS = 1200 };

int main(void) {
    BounceWorld *world;
    BounceCrowd crowd = bounce_default_crowd(COUNT);
    crowd.radius = 0.002;
    crowd.speed = 2;
    BounceStatus status = bounce_create(6, 3, 1, &world);
    if (status == BOUNCE_OK)
        status = bounce_add_crowd(world, &crowd);

    double pressure = 0;
    for (int step = 0; step < STEPS && status == BOUNCE_OK; step++) {
        status = bounce_step(world);
        pressure += bounce_pressure(world) / STEPS;
    }

    if (status == BOUNCE_OK)
        printf("P A / N kT = %.2f\n", pressure * bounce_area(world) / (COUNT * bounce_temperature(world)));
    else
        fprintf(stderr, "%s\n", bounce_status_text(status));
    bounce_destroy(world);
    return status != BOUNCE_OK;
}
