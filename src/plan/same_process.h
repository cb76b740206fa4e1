/* The evidence on whether two reports come from one process: frames, process ids and peaks. */
#ifndef NMT_PLAN_SAME_PROCESS_H
#define NMT_PLAN_SAME_PROCESS_H

#include "plan/plan.h"

typedef struct {
    const Pool *pool;
    bool needs_range;
    uint32_t *marks; /* one for each identity in the pool */
    uint32_t mark;
    Id *places; /* for each frame text, where it was last among the landmarks */
} ProcessMatcher;

/* Both are false when memory runs out. Both reports must have sites. */
bool process_matcher_init(ProcessMatcher *matcher, const PlanInput *input);
bool find_link(ProcessMatcher *matcher, const Report *first, const Report *second, Link *link);

/* Sets each detail sample's link to the one before. False when memory runs out. */
bool link_samples(Plan *plan, const PlanInput *input);

/* The most distant of the samples' links. */
Relation furthest_relation(const Plan *plan);

/* Equal ids prove nothing: in containers they are always the same. */
bool process_ids_differ(const Report *first, const Report *second);

typedef struct {
    size_t lower;
    size_t higher;
} PeakMoves;

/* Peaks cover a JVM's whole life, so within one process they never fall. The heap's are left
 * out, since ZGC always calls its size the peak. */
PeakMoves compare_peaks(const Report *earlier, const Report *later);

/* Whether their ids, addresses, heap reservations, or figures that never fall show that they are
 * from different processes. */
bool figures_show_other_process(const Report *earlier, const Report *later);

#endif
