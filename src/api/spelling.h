/* For suggesting the option that was meant. */
#ifndef NMT_API_SPELLING_H
#define NMT_API_SPELLING_H

#include "base/arena.h"

/* How many letters must be added, dropped or changed to make name of what was typed. SIZE_MAX when
 * memory runs out. */
size_t edit_distance(Arena *arena, const char *typed, const char *name);

#endif
