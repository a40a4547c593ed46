/* What a face touches, or nearly does. */
#pragma once

#include "sim/faces/faces.h"

/* Leaves in the world's `touches` the sides, walls and pegs that are within `slack` of a disc. A piston that is moving
 * is not among them. */
void faces_find_solids_near(Faces *world, Vec2 centre, double radius, double slack, RightSide right);

/* The side as a thing to touch, for a disc that is against it. */
FaceTouch touch_of_side(Wall wall, double right, Vec2 centre, double radius);
FaceTouch touch_of_face(const Face *face, Vec2 centre, double radius);

/* Whether something this wide can go between two things that it touches. */
bool touches_let_pass(const FaceTouch *a, const FaceTouch *b, double width);
