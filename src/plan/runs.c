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

/* A run that may get more reports. */
typedef struct OpenRun {
    const Sample *first;
    const Sample *last;
    const Sample *last_detail;
    struct OpenRun *next; /* in its group */
} OpenRun;

typedef struct {
    OpenRun *latest; /* the list is in the order of the runs' last reports, newest first */
    size_t streak;   /* how many of the group's reports in a row went to that run */
    Moment time;     /* of the group's last report that had one */
} Group;

typedef struct {
    const Plan *plan;
    Id *link_scratch;
    OpenRun *open; /* in the order of runs.items */
    Runs runs;
} Splitter;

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
static bool prefixes_name_processes(const Plan *plan, Arena *arena) {
    const Sample **latest = ARENA_NEW(arena, const Sample *, plan->count);
    Amount *jumps = ARENA_NEW(arena, Amount, plan->count);
    Interner sources = {.arena = plan->arena};
    size_t jump_count = 0;
    size_t move_count = 0;
    double moves = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        const Sample *previous = plan->items[i > 0 ? i - 1 : 0].sample;
        if (sample->origin.source != NULL) {
            const Id id = intern(&sources, &sample->origin.source, sizeof(char *));
            moves += latest[id] != NULL ? (double)distance(latest[id], sample) : 0;
            move_count += latest[id] != NULL;
            latest[id] = sample;
        }
        if (sample->origin.source != previous->origin.source) {
            jumps[jump_count++] = distance(previous, sample);
        }
    }
    /* If few prefixes come twice, the usual move under one prefix is not known. */
    size_t large = 0;
    for (size_t i = 0; i < jump_count && move_count >= (plan->count + 1) / 2; i++) {
        large += jumps[i] >= MIB / 4 && (double)jumps[i] > JUMP_FACTOR * moves / (double)move_count;
    }
    return large > 0 && large * 2 >= jump_count;
}

/* Whether the report starts another file that covers the same time. One process does not write two
 * logs at once. */
static bool overlaps(const OpenRun *run, const Sample *sample) {
    return sample->origin.number == 1 && run->last->origin.number > 1 &&
           run->last->origin.place.file != sample->origin.place.file &&
           time_between(sample, run->last) > 0 &&
           amount_magnitude(time_between(run->first, sample)) < time_between(run->first, run->last);
}

static bool can_continue(const Splitter *splitter, const OpenRun *run, const Sample *sample) {
    if (overlaps(run, sample) || figures_show_other_process(run->last, sample)) {
        return false;
    }
    return run->last_detail == NULL || sample_site_count(sample) == 0 ||
           !is_other_process(
               link_find(splitter->plan, splitter->link_scratch, run->last_detail, sample)
                   .relation);
}

/* Takes the run that the report continues out of the group's list, or starts a new run. If several
 * fit, the latest wins, unless another has much nearer figures. */
static OpenRun *take_run(Splitter *splitter, Group *group, const Sample *sample) {
    OpenRun **best = NULL;
    OpenRun **each = &group->latest;
    for (size_t tried = 0; *each != NULL && tried < MAX_OPEN_RUNS; each = &(*each)->next, tried++) {
        if (can_continue(splitter, *each, sample) &&
            (best == NULL ||
             distance((*each)->last, sample) < distance((*best)->last, sample) / 2)) {
            best = each;
        }
    }
    splitter->runs.too_many |= *each != NULL;
    group->streak = best == &group->latest ? group->streak + 1 : 1;
    OpenRun *run = best != NULL ? *best : &splitter->open[splitter->runs.count++];
    if (best != NULL) {
        *best = run->next;
    } else {
        run->first = sample;
    }
    return run;
}

/* Returns the index of the report's run. */
static size_t place_report(Splitter *splitter, Group *group, const Sample *sample) {
    if (splitter->runs.backwards == NULL && moment_elapsed(sample->origin.time, group->time) > 0 &&
        !overlaps(group->latest, sample)) {
        splitter->runs.backwards = sample;
    }
    group->time = sample->origin.time.kind != MOMENT_NONE ? sample->origin.time : group->time;
    OpenRun *run = take_run(splitter, group, sample);
    run->last = sample;
    run->last_detail = sample_site_count(sample) > 0 ? sample : run->last_detail;
    /* A restarted JVM grows through the same sizes again, and must not join the run that ended. */
    run->next = group->streak < CLOSING_STREAK ? group->latest : NULL;
    group->latest = run;
    return (size_t)(run - splitter->open);
}

/* Sets run_of for each sample. A report with no process id takes that of the report before it, or
 * else the first id. */
static void split(Splitter *splitter, const Plan *plan, size_t *run_of) {
    Arena *arena = splitter->plan->arena;
    Runs *runs = &splitter->runs;
    Amount process_id = UNKNOWN;
    for (size_t i = 0; i < plan->count && !is_known(process_id); i++) {
        process_id = plan->items[i].sample->origin.process_id;
    }
    Group *groups = ARENA_NEW(arena, Group, plan->count);
    Interner keys = {.arena = plan->arena};
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        process_id = is_known(sample->origin.process_id) ? sample->origin.process_id : process_id;
        const int64_t key[] = {process_id, runs->by_source ? (intptr_t)sample->origin.source : 0};
        run_of[i] = place_report(splitter, &groups[intern(&keys, key, sizeof key)], sample);
        runs->alternate |= runs->items[run_of[i]].count++ > 0 && run_of[i] != run_of[i - 1];
    }
}

Runs runs_find(const Plan *plan) {
    Arena *arena = plan->arena;
    Run *runs = ARENA_NEW(arena, Run, plan->count);
    Splitter splitter = {plan,
                         link_scratch(plan),
                         ARENA_NEW(arena, OpenRun, plan->count),
                         {runs, .by_source = prefixes_name_processes(plan, arena)}};
    size_t *run_of = ARENA_NEW(arena, size_t, plan->count);
    PlanItem *sorted = ARENA_NEW(arena, PlanItem, plan->count);
    split(&splitter, plan, run_of);
    for (Run *run = runs; run < runs + splitter.runs.count; run++) {
        run->items = sorted;
        sorted += run->count;
        run->count = 0;
    }
    for (size_t i = 0; i < plan->count; i++) {
        Run *run = &runs[run_of[i]];
        run->items[run->count++] = plan->items[i];
    }
    return splitter.runs;
}
