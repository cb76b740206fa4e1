#include "plan/runs.h"

#include "plan/same_process.h"

enum {
    MAX_OPEN_RUNS = 200, /* that a report is tried against */
    JUMP_FACTOR = 3      /* how far a change of source must outdo the moves within one */
};

/* A run while it is being found. */
typedef struct {
    const Report *last;
    const Report *last_detail;
    size_t run;
} OpenRun;

typedef struct {
    Runs *runs;
    ProcessMatcher matcher;
    OpenRun open[MAX_OPEN_RUNS]; /* the latest first */
    size_t open_count;
    size_t streak; /* how many reports in a row the latest has had */
} RunSplitter;

/* How far two reports are apart, in the categories that do not swing by themselves. */
static Amount distance(const Report *a, const Report *b) {
    const Entries *summary = &a->lists[LIST_SUMMARY];
    Amount sum = 0;
    for (const Entry *entry = summary->items; entry < summary->items + summary->count; entry++) {
        if (entry->kind == KIND_CATEGORY && entry->parent != CATEGORY_JAVA_HEAP &&
            !category_is_scratch(entry->parent)) {
            const Entry *other = report_find(b, entry->parent, KIND_CATEGORY);
            const Amount gap =
                other != NULL ? amount_subtract(entry->figures.committed, other->figures.committed)
                              : 0;
            sum = amount_add(sum, amount_max(amount_magnitude(gap), 0));
        }
    }
    return sum;
}

/* A prefix can name a pod, but also a thread. It tells processes apart if the figures mostly jump
 * where it changes, by much more than they move under one prefix. */
static bool test_sources(const Plan *plan, Arena *arena, bool *tell_apart) {
    const Report **latest = ARENA_NEW(arena, const Report *, plan->count);
    Amount *jumps = ARENA_NEW(arena, Amount, plan->count);
    Interner sources = {0};
    size_t jump_count = 0;
    size_t move_count = 0;
    double moves = 0;
    bool ok = !arena->failed;
    for (size_t i = 0; ok && i < plan->count; i++) {
        const Report *report = plan->samples[i].report;
        const Report *previous = plan->samples[i > 0 ? i - 1 : 0].report;
        const Id id = intern(&sources, &report->origin.source, sizeof report->origin.source);
        ok = id != NO_ID;
        if (ok && report->origin.source != NULL) {
            moves += latest[id] != NULL ? (double)distance(latest[id], report) : 0;
            move_count += latest[id] != NULL;
            latest[id] = report;
        }
        if (report->origin.source != previous->origin.source) {
            jumps[jump_count++] = distance(previous, report);
        }
    }
    interner_free(&sources);
    size_t large = 0;
    for (size_t i = 0; i < jump_count && move_count >= (plan->count + 1) / 2; i++) {
        large += jumps[i] >= MIB / 4 && (double)jumps[i] > JUMP_FACTOR * moves / (double)move_count;
    }
    *tell_apart = large > 0 && large * 2 >= jump_count;
    return ok;
}

static bool can_continue(RunSplitter *splitter, const OpenRun *run, const Report *report,
                         bool *can) {
    Link link = {0};
    *can = !(splitter->runs->by_source && run->last->origin.source != report->origin.source) &&
           !figures_show_other_process(run->last, report);
    if (*can && run->last_detail != NULL && report_site_count(report) > 0 &&
        !find_link(&splitter->matcher, run->last_detail, report, &link)) {
        return false;
    }
    *can = *can && !is_other_process(link.relation);
    return true;
}

/* Sets *best to the open run that the report continues, or to open_count. The latest is preferred
 * unless another is much nearer. */
static bool choose_run(RunSplitter *splitter, const Report *report, size_t *best) {
    *best = splitter->open_count;
    for (size_t i = 0; i < splitter->open_count; i++) {
        bool can = false;
        if (!can_continue(splitter, &splitter->open[i], report, &can)) {
            return false;
        }
        if (can && (*best == splitter->open_count ||
                    distance(splitter->open[i].last, report) <
                        distance(splitter->open[*best].last, report) / 2)) {
            *best = i;
        }
    }
    return true;
}

static size_t place_report(RunSplitter *splitter, const Report *report, size_t place) {
    Runs *runs = splitter->runs;
    OpenRun run = {.run = runs->count};
    if (place < splitter->open_count) {
        run = splitter->open[place];
        runs->alternate |= place > 0;
    } else {
        runs->count++;
        splitter->open_count += splitter->open_count < MAX_OPEN_RUNS;
        place = splitter->open_count - 1;
    }
    run.last = report;
    run.last_detail = report_site_count(report) > 0 ? report : run.last_detail;
    memmove(splitter->open + 1, splitter->open, place * sizeof run);
    splitter->open[0] = run;
    /* A process that has been silent this long is gone, and its id may be used again. */
    splitter->streak = place == 0 ? splitter->streak + 1 : 1;
    splitter->open_count =
        splitter->streak >= LEAST_TREND_SAMPLES && !runs->by_source ? 1 : splitter->open_count;
    runs->items[run.run].count++;
    return run.run;
}

bool runs_find(Runs *runs, const Plan *plan, const PlanInput *input) {
    *runs = (Runs){.items = ARENA_NEW(input->arena, Run, plan->count)};
    size_t *run_of = ARENA_NEW(input->arena, size_t, plan->count);
    Sample *sorted = ARENA_NEW(input->arena, Sample, plan->count);
    RunSplitter splitter = {.runs = runs};
    if (!process_matcher_init(&splitter.matcher, input) ||
        !test_sources(plan, input->arena, &runs->by_source)) {
        return false;
    }
    splitter.matcher.needs_range = false;
    for (size_t i = 0; i < plan->count; i++) {
        size_t place = 0;
        if (!choose_run(&splitter, plan->samples[i].report, &place)) {
            return false;
        }
        run_of[i] = place_report(&splitter, plan->samples[i].report, place);
    }
    for (size_t i = 0; i < runs->count; i++) {
        runs->items[i].samples = sorted;
        sorted += runs->items[i].count;
        runs->items[i].count = 0;
    }
    for (size_t i = 0; i < plan->count; i++) {
        Run *run = &runs->items[run_of[i]];
        run->samples[run->count++] = plan->samples[i];
    }
    return true;
}
