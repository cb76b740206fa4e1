/* Stands in for the map of a detail report. The heap, the code cache, the stacks and the CDS
 * archive can each be recognized by the size, place and permissions of their mappings. */
#ifndef NMT_RESIDENT_KNOWN_SHAPES_H
#define NMT_RESIDENT_KNOWN_SHAPES_H

#include "report/builder.h"

/* Fills an empty array in address order, which the caller frees. It stays empty if the heap cannot
 * be found. False when memory runs out. */
bool regions_by_shape(Builder *builder, Regions *regions);

#endif
