/* Runs the stages one at a time, on made reports. */
#ifndef NMT_TESTS_STAGES_H
#define NMT_TESTS_STAGES_H

#include "support.h"

#include "diff/tree.h"

/* All zero, then stages_read once for each file. */
typedef struct {
    Escape escape;
    Arena arena;
    Archive archive;
    Messages messages;
    PlanOptions options;
    Plan plan;
    Tree tree;
} Stages;

void stages_read(Stages *stages, const char *text);
bool stages_plan(Stages *stages);
void stages_compare(Stages *stages); /* plans too */
void stages_free(Stages *stages);

bool stages_said(const Stages *stages, const char *text);

/* A summary in which Other holds all the memory. It has no time if minute is negative. */
const char *made_summary(Stages *stages, int process_id, int minute, Amount kilobytes);

/* Such summaries ten minutes apart, growing by step. */
const char *made_log(Stages *stages, int process_id, int first_minute, int count, Amount step);

#endif
