/* The samples for --vs: each file is one run, and gives its last report. */
#include "plan/steps.h"

bool sides_choose(Plan *plan, const PlanInput *input) {
    const PlanOptions *options = input->options;
    if (options->run > 0 || options->from.is_set || options->to.is_set || options->rss_count > 0) {
        return FAIL(
            input->messages, NOWHERE,
            "--vs takes one report from each file, so it does not go with --run, --from, --to or --rss; pick a report with FILE@N");
    }
    size_t count = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const Report *report = plan->samples[i].report;
        if (i + 1 == plan->count ||
            plan->samples[i + 1].report->origin.place.file != report->origin.place.file) {
            plan->samples[count++].report = report;
            plan->before.count += i < options->before_reports;
        }
    }
    plan->count = count;
    plan->mode = MODE_SIDES;
    plan->side_scratch = ARENA_NEW(input->arena, Amount, 3 * count);
    plan->after = (Span){plan->before.count, count - plan->before.count};
    if (plan->before.count == 0 || plan->after.count == 0) {
        return FAIL(input->messages, NOWHERE,
                    "--vs needs reports on both sides: nmtdiff old/*.txt --vs new/*.txt");
    }
    if (plan->before.count < LEAST_SIDE_RUNS || plan->after.count < LEAST_SIDE_RUNS) {
        WARN(
            input->messages, NOWHERE,
            "it takes %d processes a side to tell a real difference from noise, and there are %zu and %zu; start and capture more",
            LEAST_SIDE_RUNS, plan->before.count, plan->after.count);
    }
    return plan->side_scratch != NULL;
}
