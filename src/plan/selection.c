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

/* It includes untracked memory, if both reports measure that in the same way. */
static Amount growth_between(const Sample *first, const Sample *last) {
    const Amount untracked = amount_subtract(sample_size(last, NO_ID, KIND_UNTRACKED),
                                             sample_size(first, NO_ID, KIND_UNTRACKED));
    const bool adds_untracked =
        first->has_nmt && first->split == last->split && is_known(untracked);
    return amount_add(amount_subtract(outside_heap(last), outside_heap(first)),
                      adds_untracked ? untracked : 0);
}

/* The sample's number or time, whichever the position uses. Unknown if it has no time. */
static Amount place_of(const Run *run, size_t index, Position position, Amount interval) {
    if (!position.is_time) {
        return position.value > 0 ? (Amount)index + 1 : (Amount)index - (Amount)run->count;
    }
    const Amount elapsed =
        moment_elapsed(run->items[0].sample->origin.time, run->items[index].sample->origin.time);
    return is_known(elapsed) || interval == 0 ? elapsed
                                              : amount_round((double)interval * (double)index);
}

static bool narrow(Run *run, const PlanInput *input) {
    const PlanOptions *options = input->options;
    size_t first = 0;
    size_t end = run->count;
    for (size_t i = 0; i < run->count; i++) {
        const Amount from =
            options->from.is_set ? place_of(run, i, options->from, options->interval) : 0;
        const Amount to = options->to.is_set ? place_of(run, i, options->to, options->interval) : 0;
        if (!is_known(from) || !is_known(to)) {
            return FAIL(
                input->messages, run->items[i].sample->origin.place,
                "--from and --to need this report's time; give a report's number, or --interval");
        }
        first += first == i && from < options->from.value;
        end = end == run->count && to > options->to.value ? i : end;
    }
    *run = (Run){.items = run->items + first,
                 .count = end > first ? end - first : 0,
                 .growth = UNKNOWN,
                 .skips_start = first > 0};
    if (run->count > 0) {
        run->growth = growth_between(run->items[0].sample, run->items[run->count - 1].sample);
    }
    return true;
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
                        is_known(run->growth) ? numeral_change(run->growth).text : "unknown");
}

static const char *describe_runs(const Runs *runs, size_t most, Arena *arena) {
    const size_t first = runs->count > most ? runs->count - most : 0;
    const char *text = first > 0 ? "..." : "";
    for (size_t i = first; i < runs->count; i++) {
        text = arena_join(arena, text, ", ", describe_run(runs, i, arena));
    }
    return text;
}

static bool run_at_once(const Runs *runs) {
    const Run *first = &runs->items[0];
    return moment_elapsed(runs->items[1].items[0].sample->origin.time,
                          first->items[first->count - 1].sample->origin.time) > 0;
}

/* Of processes that ran at once, the one that grew most. Otherwise the latest that is long enough
 * for a trend. NULL if there is none. */
static const Run *choose_shown(const Runs *runs, bool at_once, const PlanInput *input) {
    const Run *shown = NULL;
    for (const Run *run = runs->items; run < runs->items + runs->count; run++) {
        if (at_once ? run->count > 1 && (shown == NULL || run->growth > shown->growth)
                    : run->count > 0 && run->count + baseline_count(input, run->items[0].sample) >=
                                            LEAST_TREND_SAMPLES) {
            shown = run;
        }
    }
    return shown;
}

static void warn_of_files(const Plan *plan, const PlanInput *input) {
    const char *files = "";
    for (size_t i = 0; i < plan->run_count && i < MAX_WARNED_RUNS; i++) {
        files = arena_join(
            input->arena, files, ", ",
            i + 1 < MAX_WARNED_RUNS || i + 1 == plan->run_count ? run_file(&plan->runs[i]) : "...");
    }
    WARN(input->messages, NOWHERE,
         "these files are of %zu processes (%s), and only %s is shown; --each checks every file",
         plan->run_count, files, run_file(plan->shown));
}

/* Whether each run starts in another file than the run before it. */
static bool has_file_each(const Plan *plan) {
    bool has = plan->run_count > 1;
    for (size_t i = 0; has && i < plan->run_count; i++) {
        has = plan->runs[i].count > 0 &&
              (i == 0 || run_file(&plan->runs[i]) != run_file(&plan->runs[i - 1]));
    }
    return has;
}

static void warn_of_runs(const Plan *plan, const PlanInput *input, const Runs *runs, Place place) {
    const char *list = describe_runs(runs, MAX_WARNED_RUNS, input->arena);
    if (plan->runs_have_files && plan->shown != NULL) {
        warn_of_files(plan, input);
    } else if (plan->shown == NULL) {
        WARN(
            input->messages, place,
            "the JVM restarted before this report, or the reports are out of order: %s; no process has %d reports, so all are compared, with no trends (--run=N picks one%s)",
            list, LEAST_TREND_SAMPLES,
            plan->runs_have_files ? ", and --each checks every file" : "");
    } else {
        WARN(input->messages, place, "%s: %s; only #%zu is shown (--run=N picks another%s)",
             runs->alternate ? "the reports of several processes alternate"
                             : "the JVM restarted before this report",
             list, (size_t)(plan->shown - runs->items) + 1,
             runs->alternate ? "; with a file for each, --each checks all" : "");
    }
}

bool select_runs(Plan *plan, const PlanInput *input, Runs *runs) {
    const Amount asked = input->options->run;
    const Place second = runs->items[runs->count > 1].items[0].sample->origin.place;
    size_t left = 0;
    for (size_t i = 0; i < runs->count; i++) {
        if (!narrow(&runs->items[i], input)) {
            return false;
        }
        left += asked == 0 || (size_t)asked == i + 1 ? runs->items[i].count : 0;
    }
    if (asked > (Amount)runs->count) {
        return FAIL(input->messages, NOWHERE,
                    "--run=%" PRId64 ": there is no such process; the series has %s", asked,
                    describe_runs(runs, MAX_LISTED_RUNS, input->arena));
    }
    if (left == 0) {
        return FAIL(input->messages, NOWHERE, "no report lies between --from and --to");
    }
    plan->runs = runs->items + (asked > 0 ? asked - 1 : 0);
    plan->run_count = asked > 0 ? 1 : runs->count;
    plan->runs_have_files = has_file_each(plan);
    plan->shown =
        plan->run_count == 1
            ? plan->runs
            : choose_shown(runs, runs->alternate || (plan->runs_have_files && run_at_once(runs)),
                           input);
    if (plan->run_count > 1) {
        warn_of_runs(plan, input, runs, second);
    } else if (runs->count > 1) {
        texts_add(input->arena, &plan->notes,
                  arena_format(input->arena, "Only process #%" PRId64 " is compared, of %s.", asked,
                               describe_runs(runs, MAX_LISTED_RUNS, input->arena)));
    }
    return true;
}
