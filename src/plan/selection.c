/* Narrows the reports to what the user asked for, and picks the run that is shown. */
#include "plan/steps.h"

#include <inttypes.h>

enum {
    MAX_LISTED_RUNS = 12,
    MAX_WARNED_RUNS = 4
};

static Amount outside_heap(const Sample *sample) {
    const Amount heap =
        sample_size(sample, CATEGORY_JAVA_HEAP, sample->has_nmt ? KIND_CATEGORY : KIND_MAPPING);
    return amount_subtract(sample->has_nmt ? sample_total(sample).committed
                                           : sample->facts[FACT_RESIDENT],
                           amount_max(heap, 0));
}

/* Outside the Java heap. It includes untracked memory, if both ends measure that in one way. */
static Amount growth_of(const Run *run) {
    const Sample *first = run->items[0].sample;
    const Sample *last = run_last(run);
    const Amount growth = amount_subtract(outside_heap(last), outside_heap(first));
    const Amount untracked = amount_subtract(sample_size(last, NO_ID, KIND_UNTRACKED),
                                             sample_size(first, NO_ID, KIND_UNTRACKED));
    const bool is_measured = first->has_nmt && first->split == last->split && is_known(untracked);
    return is_measured ? amount_add(growth, untracked) : growth;
}

/* The sample's number or time, whichever the position uses. Unknown if it has no time. */
static Amount place_of(const Run *run, size_t index, Position position, Amount interval) {
    if (!position.is_time) {
        return position.value > 0 ? (Amount)index + 1 : (Amount)index - (Amount)run->count;
    }
    const Amount elapsed = time_between(run->items[0].sample, run->items[index].sample);
    return is_known(elapsed) || interval == 0 ? elapsed
                                              : amount_round((double)interval * (double)index);
}

static void narrow(Run *run, const Plan *plan) {
    const PlanOptions *options = plan->options;
    size_t first = 0;
    size_t end = run->count;
    for (size_t i = 0; i < run->count; i++) {
        const Amount from = place_of(run, i, options->from, options->interval);
        const Amount to = place_of(run, i, options->to, options->interval);
        if (!is_known(from) || !is_known(to)) {
            FAIL(plan->messages, run->items[i].sample->origin.place,
                 "--from and --to need this report's time; give a report's number, or --interval");
        }
        first += options->from.is_set && first == i && from < options->from.value;
        end = options->to.is_set && end == run->count && to > options->to.value ? i : end;
    }
    *run = (Run){run->items + first, end > first ? end - first : 0, .skips_start = first > 0};
}

static const char *describe_run(const Runs *runs, size_t index, Arena *arena) {
    const Run *run = &runs->items[index];
    if (run->count == 0) {
        return arena_format(arena, "process #%zu (outside --from and --to)", index + 1);
    }
    const Origin *origin = &run->items[0].sample->origin;
    const char *name = "";
    if (runs->by_source && origin->source != NULL) {
        name = arena_format(arena, "%s, ", origin->source);
    } else if (is_known(origin->process_id)) {
        name = arena_format(arena, "pid %" PRId64 ", ", origin->process_id);
    }
    return arena_format(arena, "process #%zu (%s%zu report%s, outside Java Heap %s)", index + 1,
                        name, run->count, run->count == 1 ? "" : "s",
                        is_known(growth_of(run)) ? numeral_change(growth_of(run)).text : "unknown");
}

static const char *describe_runs(const Runs *runs, size_t most, Arena *arena) {
    const size_t first = runs->count > most ? runs->count - most : 0;
    const char *text = first > 0 ? "..." : "";
    for (size_t i = first; i < runs->count; i++) {
        text = arena_join(arena, text, ", ", describe_run(runs, i, arena));
    }
    return text;
}

/* If the processes ran at the same time, the one that grew most. Otherwise the latest that is long
 * enough for a trend. NULL if there is none. */
static const Run *choose_shown(const Plan *plan, bool alternate) {
    const Run *runs = plan->runs;
    const bool at_once = alternate || (plan->runs_have_files &&
                                       time_between(runs[1].items[0].sample, run_last(runs)) > 0);
    const Run *shown = NULL;
    for (const Run *run = runs; run < runs + plan->run_count; run++) {
        if (at_once ? run->count > 1 && (shown == NULL || growth_of(run) > growth_of(shown))
                    : run->count > 0 && run->count + baseline_count(plan, run->items[0].sample) >=
                                            LEAST_TREND_SAMPLES) {
            shown = run;
        }
    }
    return shown;
}

static void warn_of_runs(const Plan *plan, const Runs *runs, Place place) {
    const char *list = describe_runs(runs, MAX_WARNED_RUNS, plan->arena);
    if (plan->shown == NULL) {
        WARN(
            plan->messages, place,
            "the JVM restarted before this report, or the reports are out of order: %s; no process has %d reports, so all are compared, with no trends (--run=N picks one%s)",
            list, LEAST_TREND_SAMPLES,
            plan->runs_have_files ? ", and --each checks every file" : "");
    } else if (plan->runs_have_files) {
        WARN(plan->messages, NOWHERE,
             "these files are from %zu processes, and only %s is shown; --each checks every file",
             plan->run_count, run_file(plan->shown));
    } else {
        WARN(plan->messages, place, "%s: %s; only #%zu is shown (--run=N picks another%s)",
             runs->alternate ? "the reports of several processes alternate"
                             : "the JVM restarted before this report",
             list, (size_t)(plan->shown - runs->items) + 1,
             runs->alternate ? "; to check all, save each to its own file and use --each" : "");
    }
}

void select_runs(Plan *plan) {
    const Amount asked = plan->options->run;
    if (!has_series(plan) && asked > 1) {
        FAIL(
            plan->messages, NOWHERE,
            "--run picks one of the processes in a series, and a series needs three or more reports");
    }
    const Runs runs = runs_find(plan);
    const Place second = runs.items[runs.count > 1].items[0].sample->origin.place;
    size_t left = 0;
    plan->runs_have_files = asked == 0 && runs.count > 1;
    for (size_t i = 0; i < runs.count; i++) {
        Run *run = &runs.items[i];
        narrow(run, plan);
        left += asked == 0 || (size_t)asked == i + 1 ? run->count : 0;
        plan->runs_have_files = plan->runs_have_files && run->count > 0 &&
                                (i == 0 || run_file(run) != run_file(run - 1));
    }
    if (asked > (Amount)runs.count) {
        FAIL(plan->messages, NOWHERE,
             "--run=%" PRId64 ": there is no such process; the series has %s", asked,
             describe_runs(&runs, MAX_LISTED_RUNS, plan->arena));
    }
    if (left == 0) {
        FAIL(plan->messages, NOWHERE,
             "--from or --to leaves no report to compare; select less time, or capture for longer");
    }
    plan->shown = plan->runs = runs.items + (asked > 0 ? asked - 1 : 0);
    plan->run_count = asked > 0 ? 1 : runs.count;
    if (plan->run_count > 1) {
        plan->shown = choose_shown(plan, runs.alternate);
        warn_of_runs(plan, &runs, second);
        /* Out of order, the reports of one process can look like many short runs. */
        order_note_backwards(plan, runs.backwards);
    } else if (runs.count > 1) {
        texts_format(plan->arena, &plan->notes, "Only process #%" PRId64 " is compared, of %s.",
                     asked, describe_runs(&runs, MAX_LISTED_RUNS, plan->arena));
    }
    /* A loss in the middle matters only if it may be where a run starts or ends. */
    plan->lost.any &= runs.count > 1;
    defect_if(plan, runs.too_many, DEFECT_HIDES_GROWTH,
              "more than 200 processes have the same id or no id, which is too many to tell apart",
              "save each process to its own file, and use --each");
}
