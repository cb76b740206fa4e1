#include "plan/runs.h"

#include <inttypes.h>

#include "plan/baseline.h"
#include "plan/order.h"
#include "plan/same_process.h"

enum {
    MAX_LISTED_RUNS = 12
};

/* The run that starts at a sample. */
static Span run_from(const Plan *plan, size_t first) {
    size_t end = first + 1;
    for (; end < plan->count; end++) {
        const Report *previous = plan->samples[end - 1].report;
        const Sample *sample = &plan->samples[end];
        if (process_ids_differ(previous, sample->report) ||
            is_other_process(sample->link.relation) ||
            compare_peaks(previous, sample->report).lower) {
            break;
        }
    }
    return (Span){first, end - first};
}

static const char *describe_runs(const Plan *plan, const Span *runs, size_t run_count,
                                 Arena *arena) {
    const char *text = run_count > MAX_LISTED_RUNS ? "..." : "";
    for (size_t i = run_count > MAX_LISTED_RUNS ? run_count - MAX_LISTED_RUNS : 0; i < run_count;
         i++) {
        const Figures first = report_total(plan->samples[runs[i].first].report);
        const Figures last = report_total(plan->samples[runs[i].first + runs[i].count - 1].report);
        text = arena_join(
            arena, text, ", ",
            arena_format(arena, "run %zu (reports %zu to %zu, committed %s)", i + 1,
                         runs[i].first + 1, runs[i].first + runs[i].count,
                         numeral_change(amount_subtract(last.committed, first.committed)).text));
    }
    return text;
}

static size_t latest_long_run(const Plan *plan, const PlanInput *input, const Span *runs,
                              size_t run_count) {
    size_t number = run_count;
    while (number > 0 &&
           runs[number - 1].count +
                   baseline_count(input, plan->samples[runs[number - 1].first].report) <
               LEAST_TREND_SAMPLES) {
        number--;
    }
    return number;
}

/* The run's first link leads out of it, and is dropped. */
static void narrow_to(Plan *plan, Span run) {
    plan->samples += run.first;
    plan->count = run.count;
    for (size_t i = 0; i < run.count; i++) {
        Sample *sample = &plan->samples[i];
        if (report_site_count(sample->report) > 0) {
            sample->has_link = false;
            sample->link = (Link){0};
            return;
        }
    }
}

bool runs_choose(Plan *plan, const PlanInput *input) {
    Span *runs = ARENA_NEW(input->arena, Span, plan->count);
    if (runs == NULL) {
        return false;
    }
    size_t run_count = 0;
    for (size_t first = 0; first < plan->count; first += runs[run_count++].count) {
        runs[run_count] = run_from(plan, first);
    }
    const Amount asked = input->options->run;
    const char *list = describe_runs(plan, runs, run_count, input->arena);
    if (asked > (Amount)run_count) {
        return FAIL(input->messages, NOWHERE,
                    "--run=%" PRId64 ": there is no such run; the series has %s", asked, list);
    }
    const size_t number = asked > 0 ? (size_t)asked : latest_long_run(plan, input, runs, run_count);
    plan->has_trends = number > 0;
    plan->run_count = run_count;
    if (run_count == 1) {
        return true;
    }
    const Place place = plan->samples[runs[1].first].report->origin.place;
    if (number == 0) {
        WARN(
            input->messages, place,
            "the JVM restarted before this report, or the reports are out of order: %s; no run has %d reports, so all are compared, with no trends (--run=N picks one)",
            list, LEAST_TREND_SAMPLES);
        order_warn_of_swap(plan, input);
        return true;
    }
    if (asked > 0) {
        plan->run_note =
            arena_format(input->arena, "Only run %zu is compared, of %s.", number, list);
    } else {
        WARN(
            input->messages, place,
            "the JVM restarted before this report: %s; only run %zu is compared (--run=N picks another)",
            list, number);
        plan->omits_runs = true;
    }
    narrow_to(plan, runs[number - 1]);
    return true;
}
