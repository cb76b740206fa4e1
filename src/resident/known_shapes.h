/* Guesses the JVM's regions if there is no detail report. The heap, the code cache, the stacks and
 * the CDS archive can each be recognized by the size, place and permissions of their mappings. */
#ifndef NMT_RESIDENT_KNOWN_SHAPES_H
#define NMT_RESIDENT_KNOWN_SHAPES_H

#include "report/builder.h"

/* Writes at most one region for each mapping, in address order, and returns how many. That is 0 if
 * the heap cannot be found. */
size_t regions_by_shape(const Builder *builder, Region *regions);

#endif
