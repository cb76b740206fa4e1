/* Sorts reports into runs. A run is one process's reports. Runs may follow one another, or
 * alternate. */
#include "plan/steps.h"

#include "plan/same_process.h"

enum {
    MAX_OPEN_RUNS = 200, /* that a report is tried against, beside the last one with its id */
    JUMP_FACTOR = 3      /* how far a change of source must outdo the moves within one */
};

/* A run while it is being found. */
typedef struct {
    const Report *first;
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
    Amount step;   /* the distance between the last two of those */
    Interner ids;  /* each process id, with its prefix where those tell processes apart */
    OpenRun *last_by_id;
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

/* One process does not write two files at once. */
static bool overlaps(const OpenRun *run, const Report *report) {
    return run->last->origin.place.file != report->origin.place.file &&
           run->last->origin.number > 1 &&
           moment_elapsed(report->origin.time, run->last->origin.time) > 0 &&
           amount_magnitude(moment_elapsed(run->first->origin.time, report->origin.time)) <
               moment_elapsed(run->first->origin.time, run->last->origin.time) &&
           report->origin.number == 1;
}

static bool can_continue(RunSplitter *splitter, const OpenRun *run, const Report *report,
                         bool *can) {
    Link link = {0};
    const bool overlap = overlaps(run, report);
    splitter->runs->files_overlap |= overlap;
    *can = !(splitter->runs->by_source && run->last->origin.source != report->origin.source) &&
           !figures_show_other_process(run->last, report) && !overlap;
    if (*can && run->last_detail != NULL && report_site_count(report) > 0 &&
        !find_link(&splitter->matcher, run->last_detail, report, &link)) {
        return false;
    }
    *can = *can && !is_other_process(link.relation);
    return true;
}

/* Sets *best to the open run that the report continues, or to open_count. The latest is preferred
 * unless another is much nearer. One that keeps its pace is always preferred, since a JVM that
 * restarts grows through the same sizes again. */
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
        if (can && i == 0 && splitter->streak > 1 &&
            distance(splitter->open[0].last, report) / JUMP_FACTOR <= splitter->step) {
            break;
        }
    }
    return true;
}

/* NULL when memory runs out. */
static OpenRun *last_with_id(RunSplitter *splitter, const Report *report) {
    const int64_t key[2] = {report->origin.process_id,
                            splitter->runs->by_source ? (int64_t)(intptr_t)report->origin.source
                                                      : 0};
    const Id id = intern(&splitter->ids, key, sizeof key);
    return id != NO_ID ? &splitter->last_by_id[id] : NULL;
}

/* Takes the run that the report continues off the open ones, or else makes room for one more. */
static bool take_run(RunSplitter *splitter, const Report *report, OpenRun *run) {
    Runs *runs = splitter->runs;
    const OpenRun *same_id = last_with_id(splitter, report);
    size_t place = 0;
    bool returns = false;
    if (same_id == NULL || !choose_run(splitter, report, &place) ||
        (place == splitter->open_count && same_id->last != NULL &&
         (is_known(report->origin.process_id) || runs->by_source) &&
         !can_continue(splitter, same_id, report, &returns))) {
        return false;
    }
    const bool is_open = place < splitter->open_count;
    *run = is_open   ? splitter->open[place]
           : returns ? *same_id
                     : (OpenRun){.first = report, .run = runs->count++};
    runs->alternate |= returns || (is_open && place > 0);
    splitter->streak = is_open && place == 0 ? splitter->streak + 1 : 1;
    if (place == MAX_OPEN_RUNS) {
        const OpenRun *oldest = &splitter->open[--place];
        const OpenRun *by_id = last_with_id(splitter, oldest->last);
        runs->too_many |= by_id == NULL || by_id->run != oldest->run;
    }
    splitter->open_count += !is_open && splitter->open_count < MAX_OPEN_RUNS;
    memmove(splitter->open + 1, splitter->open, place * sizeof *run);
    return true;
}

static bool place_report(RunSplitter *splitter, const Report *report, size_t *run_number) {
    OpenRun run;
    if (!take_run(splitter, report, &run)) {
        return false;
    }
    splitter->step = run.last != NULL ? distance(run.last, report) : 0;
    run.last = report;
    run.last_detail = report_site_count(report) > 0 ? report : run.last_detail;
    splitter->open[0] = run;
    /* A process that has been silent this long is gone, unless its id comes again. */
    splitter->open_count = splitter->streak >= LEAST_TREND_SAMPLES && !splitter->runs->by_source
                               ? 1
                               : splitter->open_count;
    splitter->runs->items[run.run].count++;
    *run_number = run.run;
    OpenRun *same_id = last_with_id(splitter, report);
    if (same_id != NULL) {
        *same_id = run;
    }
    return same_id != NULL;
}

bool runs_find(Runs *runs, const Plan *plan, const PlanInput *input) {
    *runs = (Runs){.items = ARENA_NEW(input->arena, Run, plan->count)};
    size_t *run_of = ARENA_NEW(input->arena, size_t, plan->count);
    Sample *sorted = ARENA_NEW(input->arena, Sample, plan->count);
    RunSplitter splitter = {.runs = runs,
                            .last_by_id = ARENA_NEW(input->arena, OpenRun, plan->count)};
    if (!process_matcher_init(&splitter.matcher, input) ||
        !test_sources(plan, input->arena, &runs->by_source)) {
        return false;
    }
    splitter.matcher.needs_range = false;
    bool ok = true;
    for (size_t i = 0; ok && i < plan->count; i++) {
        ok = place_report(&splitter, plan->samples[i].report, &run_of[i]);
    }
    interner_free(&splitter.ids);
    if (!ok) {
        return false;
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
