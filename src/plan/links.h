/* What the addresses in two detail reports say about their processes. */
#ifndef NMT_PLAN_LINKS_H
#define NMT_PLAN_LINKS_H

#include "plan/plan.h"

/* Scratch space. Its size follows the whole input, so one serves all runs. */
typedef struct {
    const Pool *pool;
    Arena *arena;
    bool needs_range; /* Link.low and Link.high are wanted even within one process */
    uint32_t *marks;  /* one for each identity in the pool */
    uint32_t mark;
    Id *places; /* for each frame text, its latest index among the landmarks */
} Linker;

/* False when memory runs out. */
bool linker_init(Linker *linker, const PlanInput *input);

/* Both reports must have sites. If memory runs out, arena->failed is set. */
Link find_link(Linker *linker, const Sample *first, const Sample *second);

/* Links each detail sample to the one before it. If memory runs out, arena->failed is set. */
void link_samples(Linker *linker, PlanItem *samples, size_t count);

#endif
