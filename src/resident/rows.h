/* Divides a sample's resident memory, and what its container is charged. */
#ifndef NMT_RESIDENT_ROWS_H
#define NMT_RESIDENT_ROWS_H

#include "report/builder.h"

/* Adds the rows of resident memory to a sample whose sections are all finished. */
void resident_rows_add(Builder *builder);

/* Then adds the container's rows, if the sample has its figures. */
void container_rows_add(Builder *builder);

/* Guesses the JVM's regions if there is no detail report, from the size, place and permissions of
 * the mappings. They are in address order, and there are none if the heap cannot be found. */
Regions regions_by_shape(Arena *arena, const Sample *sample);

#endif
