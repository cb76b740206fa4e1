/* What the ids and figures of two reports say about whether they come from one process. */
#ifndef NMT_PLAN_SAME_PROCESS_H
#define NMT_PLAN_SAME_PROCESS_H

#include "report/sample.h"

/* Equal ids prove nothing: in containers they are always the same. */
bool process_ids_differ(const Sample *first, const Sample *second);

/* How many peaks are lower in the later report. Within one process, peaks do not fall. */
size_t count_lower_peaks(const Sample *earlier, const Sample *later);

/* Whether the later report cannot follow the earlier one in one process. */
bool figures_show_other_process(const Sample *earlier, const Sample *later);

#endif
