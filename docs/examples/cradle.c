/* Newton's cradle: one face runs into a row of four, and only the last of them leaves. */
#include <bounce.h>

#include <stdio.h>

int main(void) {
    BounceWorld *world;
    BounceStatus status = bounce_create(4, 1, 1, &world);
    for (int i = 0; i < 5 && status == BOUNCE_OK; i++) {
        BounceFaceDef face = bounce_default_face();
        face.position.x = i == 0 ? -1 : 0.2 * (i - 1);
        face.velocity.x = i == 0 ? 1 : 0;
        status = bounce_add_face(world, &face, NULL);
    }

    for (int step = 0; step < 60 && status == BOUNCE_OK; step++) {
        status = bounce_step(world);
        BounceContact contact;
        for (size_t i = 0; bounce_get_contact(world, i, &contact) == BOUNCE_OK; i++)
            printf("face %u hits face %u at x = %.1f m\n", contact.face < contact.other ? contact.face : contact.other,
                   contact.face < contact.other ? contact.other : contact.face, contact.point.x);
    }

    BounceFace face;
    for (size_t i = 0; bounce_get_face(world, i, &face) == BOUNCE_OK; i++)
        if (face.velocity.x != 0)
            printf("face %u leaves at %.15g m/s\n", face.id, face.velocity.x);
    if (status != BOUNCE_OK)
        fprintf(stderr, "%s\n", bounce_status_text(status));
    bounce_destroy(world);
    return status != BOUNCE_OK;
}
