/* Sorts reports into runs. A run is one process's reports.
 *
 * Reports are first grouped by process id and log prefix. A group can still hold several processes,
 * since in containers every JVM is pid 1. So each report joins the run of its group that it can
 * continue, or starts a new one. */
#include "plan/steps.h"

enum {
    MAX_OPEN_RUNS = 200, /* in one group; this keeps the time linear */
    CLOSING_STREAK = 3,  /* reports in a row of one run, after which the other runs are closed */
    JUMP_FACTOR = 3
};

typedef struct {
    Run *latest;   /* the open runs, in the order of their last reports, newest first */
    size_t streak; /* how many of the group's reports in a row went to that run */
    Moment time;   /* of the group's last report that had one */
} Group;

/* How far two reports are apart, in the categories that do not swing by themselves. */
static Amount distance(const Sample *a, const Sample *b) {
    const Entries *summary = &a->lists[LIST_SUMMARY];
    Amount sum = 0;
    for (const Entry *entry = summary->items; entry < summary->items + summary->count; entry++) {
        if (entry->kind == KIND_CATEGORY && entry->parent != CATEGORY_JAVA_HEAP &&
            !category_is_scratch(entry->parent)) {
            const Amount gap = amount_subtract(entry->figures.committed,
                                               sample_size(b, entry->parent, KIND_CATEGORY));
            sum = amount_add(sum, amount_max(amount_magnitude(gap), 0));
        }
    }
    return sum;
}

/* A log prefix can name a pod, but also a thread. It names a process if, at most changes of the
 * prefix, the figures jump by much more than they move under one prefix. */
static bool prefixes_name_processes(const Plan *plan) {
    const Sample **latest = ARENA_NEW(plan->arena, const Sample *, plan->count);
    Interner sources = {.arena = plan->arena};
    size_t move_count = 0;
    double moves = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        if (sample->origin.source != NULL) {
            const Id id = intern(&sources, &sample->origin.source, sizeof(char *));
            moves += latest[id] != NULL ? (double)distance(latest[id], sample) : 0;
            move_count += latest[id] != NULL;
            latest[id] = sample;
        }
    }
    size_t changes = 0;
    size_t jumps = 0;
    /* If few prefixes come twice, the usual move under one prefix is not known. */
    for (size_t i = 1; i < plan->count && move_count >= (plan->count + 1) / 2; i++) {
        if (plan->items[i].sample->origin.source != plan->items[i - 1].sample->origin.source) {
            const Amount gap = distance(plan->items[i - 1].sample, plan->items[i].sample);
            changes++;
            jumps += gap >= MIB / 4 && (double)gap > JUMP_FACTOR * moves / (double)move_count;
        }
    }
    return jumps > 0 && jumps * 2 >= changes;
}

/* Whether the report starts another file that covers the same time. One process does not write two
 * logs at once. */
static bool overlaps(const Run *run, const Sample *sample) {
    const Sample *first = run->items[0].sample;
    const Sample *last = run_last(run);
    return sample->origin.number == 1 && last->origin.number > 1 &&
           last->origin.place.file != sample->origin.place.file && time_between(sample, last) > 0 &&
           amount_magnitude(time_between(first, sample)) < time_between(first, last);
}

static bool can_continue(const Plan *plan, const Run *run, const Sample *sample) {
    return !overlaps(run, sample) && !figures_show_other_process(run_last(run), sample) &&
           (run->last_detail == NULL || sample_site_count(sample) == 0 ||
            !sites_show_other_process(plan, run->last_detail, sample));
}

/* The run that the report continues, or else a new run. If several fit, the latest wins, unless
 * another has much nearer figures. */
static Run *choose_run(const Plan *plan, Runs *runs, Group *group, const Sample *sample) {
    Run **best = NULL;
    Run **each = &group->latest;
    for (size_t tried = 0; *each != NULL && tried < MAX_OPEN_RUNS; each = &(*each)->next, tried++) {
        if (can_continue(plan, *each, sample) &&
            (best == NULL ||
             distance(run_last(*each), sample) < distance(run_last(*best), sample) / 2)) {
            best = each;
        }
    }
    runs->too_many |= *each != NULL;
    group->streak = best == &group->latest ? group->streak + 1 : 1;
    Run *run = best != NULL ? *best : &runs->items[runs->count++];
    if (best != NULL) {
        *best = run->next;
    }
    /* A restarted JVM grows through the same sizes again, and must not join the run that ended. */
    run->next = group->streak < CLOSING_STREAK ? group->latest : NULL;
    group->latest = run;
    return run;
}

Runs runs_find(const Plan *plan) {
    Runs runs = {.items = ARENA_NEW(plan->arena, Run, plan->count)};
    if (!has_series(plan)) {
        runs.items[runs.count++] = (Run){.items = plan->items, .count = plan->count};
        return runs;
    }
    runs.by_source = prefixes_name_processes(plan);
    /* A report with no process id takes that of the report before it, or else the first id. */
    Amount process_id = UNKNOWN;
    for (size_t i = 0; i < plan->count && !is_known(process_id); i++) {
        process_id = plan->items[i].sample->origin.process_id;
    }
    Group *groups = ARENA_NEW(plan->arena, Group, plan->count);
    Interner keys = {.arena = plan->arena};
    for (const PlanItem *item = plan->items; item < plan->items + plan->count; item++) {
        const Sample *sample = item->sample;
        process_id = is_known(sample->origin.process_id) ? sample->origin.process_id : process_id;
        const int64_t key[] = {process_id, runs.by_source ? (intptr_t)sample->origin.source : 0};
        Group *group = &groups[intern(&keys, key, sizeof key)];
        if (runs.backwards == NULL && moment_elapsed(sample->origin.time, group->time) > 0 &&
            !overlaps(group->latest, sample)) {
            runs.backwards = sample;
        }
        group->time = moment_or(sample->origin.time, group->time);
        Run *run = choose_run(plan, &runs, group, sample);
        runs.alternate |= run->count > 0 && run_last(run) != item[-1].sample;
        run->last_detail = sample_site_count(sample) > 0 ? sample : run->last_detail;
        ARRAY_PUSH(plan->arena, *run, *item);
        runs.spans_files |= run_file(run) != file_of(item);
    }
    return runs;
}
