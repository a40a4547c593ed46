/* Playing most of a tick's bounces ahead of their time.
 *
 * In the order of time, events jump all over the arena, and each waits for the one before. But in a gas nearly every
 * bounce turns out just as it was predicted. So those that are the next for both of their faces are played at once, for
 * a few rounds, strip by strip and on any number of threads. A face then has several flights, and others are asked
 * about each. The queue gets only what is left. If one of its events touches a face with bounces still to come, those
 * are undone, with all that would have followed from them. The bits are those of the plain order. */
#pragma once

#include "sim/faces/faces_predict.h"

/* Whether nothing but its two faces decides a bounce. */
bool early_suits(const Tick *tick);
/* In place of tick_predict_all. Returns false, with the faces as they were but not the grid, if they are too crowded
 * to gain by it or it is too much work. */
bool early_play(Tick *tick);
/* For an event that has come up, of which a face `is_early`. Returns false if it is void; then all that follows has
 * been predicted. */
bool early_lets_happen(Tick *tick, const Event *event);
/* Undoes the bounces that are still to come, when a tick ends before its time. */
void early_undo_rest(Tick *tick);
/* If this line of the log is of an early bounce, gives its time, and its faces with the flights that they had before.
 */
void early_recall(const Tick *tick, size_t line, Face pair[2], double *time);
