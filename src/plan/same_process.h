/* The evidence on whether two reports come from one process: frames, process ids and peaks. */
#ifndef NMT_PLAN_SAME_PROCESS_H
#define NMT_PLAN_SAME_PROCESS_H

#include "plan/plan.h"

/* Sets each detail sample's link to the one before. False when memory runs out. */
bool link_samples(Plan *plan, const PlanInput *input);

/* The most distant of the samples' links. */
Relation furthest_relation(const Plan *plan);

/* Equal ids prove nothing: in containers they are always the same. */
bool process_ids_differ(const Report *first, const Report *second);

typedef struct {
    bool lower;
    bool higher;
} PeakMoves;

/* Peaks cover a JVM's whole life, so within one process they never fall. */
PeakMoves compare_peaks(const Report *earlier, const Report *later);

#endif
