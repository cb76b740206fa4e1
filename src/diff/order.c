#include "diff/order.h"

#include <inttypes.h>

#include "diff/baseline.h"

enum {
    MAX_LISTED_RUNS = 12
};

typedef struct {
    bool lower;
    bool higher;
} PeakMoves;

typedef struct {
    size_t first;
    size_t count;
} Run;

/* Peaks cover a JVM's whole life, so within one process they never fall. */
static PeakMoves compare_peaks(const Report *earlier, const Report *later) {
    const Amount rounding = amount_max(earlier->unit, later->unit);
    PeakMoves moves = {false, false};
    for (size_t i = 0; i < earlier->category_count; i++) {
        const Category *from = &earlier->categories[i];
        const Category *to = report_category(later, from->name);
        for (size_t j = 0; j < from->parts.count; j++) {
            const Item *peak = &from->parts.items[j];
            const Figures *now =
                part_is_peak((Part)peak->id) ? category_part(to, (Part)peak->id) : NULL;
            if (now != NULL) {
                moves.lower |= amount_subtract(peak->figures.committed, now->committed) > rounding;
                moves.higher |= amount_subtract(now->committed, peak->figures.committed) > rounding;
            }
        }
    }
    return moves;
}

bool order_is_series(const Timeline *timeline, const Context *context) {
    return timeline->count + baseline_count(context, timeline_first(timeline)) >= 3;
}

Kinship order_kinship(const Timeline *timeline) {
    Kinship kinship =
        timeline_first(timeline)->kind == REPORT_BASELINE ? KIN_SAME_PROCESS : KIN_UNKNOWN;
    for (size_t i = 1; i < timeline->count; i++) {
        kinship = timeline->samples[i].link.kinship > kinship ? timeline->samples[i].link.kinship
                                                              : kinship;
    }
    return kinship;
}

static bool warn_of_repeats(Timeline *timeline, const Context *context) {
    Interner names = {0};
    Interner reports = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < timeline->count && !timeline->is_misordered; i++) {
        const Origin *origin = &timeline->samples[i].report->origin;
        Slice name = slice_of(origin->place.file);
        take(&name, "./");
        const Id key[2] = {intern(&names, name.at, slice_length(name)), (Id)origin->number};
        const Id id = intern(&reports, key, sizeof key);
        ok = key[0] != NO_ID && id != NO_ID;
        if (ok && id < i) {
            WARN(
                context->messages, origin->place,
                "the same report is given twice, which hides any growth; name two reports taken at different times");
            timeline->is_misordered = true;
        }
    }
    interner_free(&names);
    interner_free(&reports);
    return ok;
}

static void warn_of_swap(Timeline *timeline, const Context *context) {
    const Report *before = timeline->samples[0].report;
    const Sample *after = &timeline->samples[timeline->count - 1];
    const Kinship kinship = order_kinship(timeline);
    const Amount process_id = before->origin.process_id;
    const bool one_process =
        kinship != KIN_UNKNOWN
            ? kinship == KIN_SAME_PROCESS
            : is_known(process_id) && process_id == after->report->origin.process_id;
    if (!one_process || context->settings->match >= MATCH_SYMBOL) {
        return;
    }
    const Amount elapsed = moment_elapsed(before->origin.time, after->report->origin.time);
    const PeakMoves peaks = compare_peaks(before, after->report);
    const bool earlier = is_known(elapsed) && elapsed < 0;
    if (earlier || (peaks.lower && !peaks.higher)) {
        WARN(
            context->messages, after->report->origin.place,
            "AFTER looks older than BEFORE (%s), so growth shows as a saving; swap the operands, or say that they are different runs with --match=symbol or --match=name",
            earlier ? "its time is earlier" : "its peaks are lower");
        timeline->is_misordered = true;
    }
}

/* The run that starts at a sample. */
static Run run_from(const Timeline *timeline, size_t first) {
    size_t end = first + 1;
    for (; end < timeline->count; end++) {
        const Report *previous = timeline->samples[end - 1].report;
        const Sample *sample = &timeline->samples[end];
        if (process_ids_differ(previous, sample->report) ||
            sample->link.kinship > KIN_SAME_PROCESS ||
            compare_peaks(previous, sample->report).lower) {
            break;
        }
    }
    return (Run){first, end - first};
}

static const char *describe_runs(const Timeline *timeline, const Run *runs, size_t run_count,
                                 Arena *arena) {
    const char *text = run_count > MAX_LISTED_RUNS ? "..." : "";
    for (size_t i = run_count > MAX_LISTED_RUNS ? run_count - MAX_LISTED_RUNS : 0; i < run_count;
         i++) {
        const Figures first = report_total(timeline->samples[runs[i].first].report);
        const Figures last =
            report_total(timeline->samples[runs[i].first + runs[i].count - 1].report);
        text = arena_join(
            arena, text, ", ",
            arena_format(arena, "run %zu (reports %zu to %zu, committed %s)", i + 1,
                         runs[i].first + 1, runs[i].first + runs[i].count,
                         numeral_change(amount_subtract(last.committed, first.committed)).text));
    }
    return text;
}

static size_t latest_long_run(const Timeline *timeline, const Context *context, const Run *runs,
                              size_t run_count) {
    size_t number = run_count;
    while (number > 0 &&
           runs[number - 1].count +
                   baseline_count(context, timeline->samples[runs[number - 1].first].report) <
               LEAST_TREND_SAMPLES) {
        number--;
    }
    return number;
}

/* The run's first link leads out of it, and is dropped. */
static void narrow_to(Timeline *timeline, Run run) {
    timeline->samples += run.first;
    timeline->count = run.count;
    for (size_t i = 0; i < run.count; i++) {
        Sample *sample = &timeline->samples[i];
        if (sample->report->sites.count > 0) {
            sample->has_link = false;
            sample->link = (Vote){0};
            return;
        }
    }
}

static bool choose_run(Timeline *timeline, const Context *context) {
    Run *runs = ARENA_NEW(context->arena, Run, timeline->count);
    if (runs == NULL) {
        return false;
    }
    size_t run_count = 0;
    for (size_t first = 0; first < timeline->count; first += runs[run_count++].count) {
        runs[run_count] = run_from(timeline, first);
    }
    const Amount asked = context->settings->run;
    const char *list = describe_runs(timeline, runs, run_count, context->arena);
    if (asked > (Amount)run_count) {
        return FAIL(context->messages, NOWHERE,
                    "--run=%" PRId64 ": there is no such run; the series has %s", asked, list);
    }
    const size_t number =
        asked > 0 ? (size_t)asked : latest_long_run(timeline, context, runs, run_count);
    timeline->has_trends = number > 0;
    if (run_count == 1) {
        return true;
    }
    const Place place = timeline->samples[runs[1].first].report->origin.place;
    if (number == 0) {
        WARN(
            context->messages, place,
            "the JVM restarted before this report, or the reports are out of order: %s; no run has %d reports, so all are compared, with no trends (--run=N picks one)",
            list, LEAST_TREND_SAMPLES);
        warn_of_swap(timeline, context);
        return true;
    }
    if (asked > 0) {
        timeline->run_note =
            arena_format(context->arena, "Only run %zu is compared, of %s.", number, list);
    } else {
        WARN(
            context->messages, place,
            "the JVM restarted before this report: %s; only run %zu is compared (--run=N picks another)",
            list, number);
        timeline->omits_runs = true;
    }
    narrow_to(timeline, runs[number - 1]);
    return true;
}

bool order_check(Timeline *timeline, const Context *context) {
    if (context->archive->file_count > 1 && !warn_of_repeats(timeline, context)) {
        return false;
    }
    if (order_is_series(timeline, context)) {
        return choose_run(timeline, context);
    }
    if (timeline->count == 2) {
        warn_of_swap(timeline, context);
    }
    return context->settings->run <= 1 ||
           FAIL(context->messages, NOWHERE,
                "--run picks among the runs of a series, which takes three or more reports");
}

void order_set_times(Timeline *timeline, const Context *context) {
    const bool is_series = order_is_series(timeline, context);
    Moment start = {0};
    Amount latest = 0;
    bool all_timed = true;
    const Report *backwards = NULL;
    for (size_t i = 0; i < timeline->count; i++) {
        Sample *sample = &timeline->samples[i];
        start = start.kind != MOMENT_NONE ? start : sample->report->origin.time;
        sample->elapsed = moment_elapsed(start, sample->report->origin.time);
        all_timed = all_timed && is_known(sample->elapsed);
        if (is_known(sample->elapsed) && sample->elapsed < latest && backwards == NULL) {
            backwards = sample->report;
        }
        latest = amount_max(latest, sample->elapsed);
    }
    if (backwards != NULL && is_series) {
        WARN(
            context->messages, backwards->origin.place,
            "time goes backwards at this report, so the reports' times give no rates; put the reports in order, oldest first");
        timeline->is_misordered = true;
    }
    const Amount interval = context->settings->interval;
    if (backwards != NULL || (interval > 0 && (!all_timed || latest == 0))) {
        for (size_t i = 0; i < timeline->count; i++) {
            timeline->samples[i].elapsed =
                interval > 0 ? amount_round((double)interval * (double)i) : UNKNOWN;
        }
    }
}
