/* What the instruments' drawing functions share. */
#pragma once

#include "screens/instruments/readings.h"

typedef struct {
    const Ui *ui;
    const ViewModel *model;
    const Readings *readings;
    const Choice *choice;
} Lab;

/* In charts.c. */
void draw_energy_chart(const Lab *lab, Rect rect);
void draw_momentum_chart(const Lab *lab, Rect rect);
void draw_chosen_chart(const Lab *lab, Rect rect);
void draw_pressure_area_chart(const Lab *lab, Rect rect);
void draw_momenta(const Lab *lab, Rect rect);

/* In tables.c. */
int bodies_table_height(const Lab *lab);
void draw_bodies_table(const Lab *lab, Rect rect);
int collision_table_height(const Lab *lab);
void draw_collision_table(const Lab *lab, Rect rect);
