/* The functions of <math.h> that round differently in each C library, written here from + - * / and sqrt, which round
 * alike everywhere. All that decides a world or a level uses these, so it has the same bits on any processor and in a
 * browser. Each is good to a few parts in 1e16. The library's floor, round, fmod, frexp and ldexp are exact, and safe.
 */
#pragma once

#define PI 3.14159265358979323846
#define DEGREE (PI / 180) /* in radians */

/* Past a million radians these lose accuracy as the angle itself does. An infinite angle gives NaN. */
double maths_sin(double radians);
double maths_cos(double radians);
/* The angle of (x, y) from +x, between -pi and pi; 0 for the origin. */
double maths_atan2(double y, double x);

/* A cube gives its root exactly. */
double maths_cbrt(double x);
/* The natural logarithm: -INFINITY for 0, and NaN below that. */
double maths_log(double x);
double maths_exp(double x);
/* 2 to the power x; exact for a whole x. */
double maths_exp2(double x);
/* base to a whole power, by repeated squaring. Powers of ten are exact from 0 to 22. */
double maths_power(double base, int exponent);
