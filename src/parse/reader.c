#include "parse/reader.h"

#include <nmtdiff/nmtdiff.h>

#include "parse/parser.h"
#include "scan/dates.h"

typedef struct {
    Reports *reports;
    size_t first; /* of this file's */
    long which;
    Messages *messages;
} Selection;

static void drop_from(Reports *reports, size_t first) {
    while (reports->count > first) {
        report_free(reports->items[--reports->count]);
    }
}

/* Takes the report. Counted from the end, any of the last few may be the one. */
static bool offer(void *receiver, Report *report) {
    const Selection *selection = receiver;
    Reports *reports = selection->reports;
    const Origin origin = report->origin;
    const bool wanted = selection->which <= 0 || origin.number == (size_t)selection->which;
    const size_t from_end = 0 - (size_t)selection->which;
    if (origin.number > MAX_REPORTS || (wanted && reports->count >= MAX_REPORTS)) {
        report_free(report);
        return FAIL(selection->messages, origin.place,
                    "more than 100,000 reports, which is the limit; split the log");
    }
    if (!wanted) {
        report_free(report);
        return true;
    }
    if (selection->which == 0 && reports->count > selection->first) {
        report_drop_map(reports->items[reports->count - 1]);
    }
    if (!ARRAY_PUSH(*reports, report)) {
        report_free(report);
        return false;
    }
    if (selection->which < 0 && origin.number > from_end) {
        Report **passed = &reports->items[reports->count - 1 - from_end];
        report_free(*passed);
        *passed = NULL;
    }
    return true;
}

static bool keep_chosen(const Selection *selection, const char *file, size_t found) {
    const size_t distance =
        selection->which < 0 ? 0 - (size_t)selection->which : (size_t)selection->which;
    if (distance > found) {
        return FAIL(selection->messages, ((Place){file, 0}),
                    "there is no report @%ld: the file has %zu", selection->which, found);
    }
    if (selection->which < 0) {
        Reports *reports = selection->reports;
        Report *chosen = reports->items[reports->count - distance];
        reports->items[reports->count - distance] = NULL;
        drop_from(reports, selection->first);
        reports->items[reports->count++] = chosen;
    }
    return true;
}

/* With FILE@N, damage to the other reports is ignored. */
static void note_lost(LostReports *all, LostReports file, long which) {
    all->first |= which == 0 && file.first;
    all->any |= which == 0 && file.any;
    all->last |= which <= 0 && file.last;
    all->unfinished |= which <= 0 && file.unfinished;
    all->chunk |= which <= 0 && file.chunk;
}

/* A console's lines that were named before their log are no sample. False when memory runs out. */
static bool join_console(Archive *archive, size_t *first) {
    Reports *reports = &archive->reports;
    Report *console = *first == 1 ? reports->items[0] : NULL;
    if (console == NULL || reports->count < 2 || console->crash == NULL || console->crash->is_log ||
        !report_lacks_figures(console) || reports->items[1]->crash == NULL) {
        return true;
    }
    reports->items[1]->crash =
        crash_merge(&archive->pool.texts, console->crash, reports->items[1]->crash);
    report_free(console);
    memmove(reports->items, reports->items + 1, --reports->count * sizeof(Report *));
    archive->file_count--;
    *first = 0;
    return !archive->pool.texts.failed;
}

bool read_reports(Archive *archive, FILE *stream, const char *file, long which, Messages *messages,
                  size_t *found) {
    const bool has_spares = which == NMTDIFF_ONE_OR_SERIES;
    Selection selection = {&archive->reports, archive->reports.count, has_spares ? 0 : which,
                           messages};
    Report *previous = selection.first > 0 ? archive->reports.items[selection.first - 1] : NULL;
    ParseJob job = {&archive->pool,         messages, file, offer, &selection, .previous = previous,
                    .keeps_all = which == 0};
    if (!parse_stream(&job, stream) ||
        (job.extended == NULL && !keep_chosen(&selection, file, job.report_count))) {
        drop_from(&archive->reports, selection.first);
        return false;
    }
    if (previous != NULL && job.extended != NULL) {
        Report *baseline = job.extended->baseline;
        job.extended->baseline = previous->baseline;
        previous->baseline = baseline;
        report_free(previous);
        archive->reports.items[selection.first - 1] = job.extended;
        return true;
    }
    if (previous != NULL) {
        report_drop_map(previous);
    }
    if (!join_console(archive, &selection.first)) {
        return false;
    }
    *found = job.report_count;
    archive->file_count++;
    note_lost(&archive->lost, job.lost, selection.which);
    const Moment name_time = moment_in_name(file);
    for (size_t i = selection.first; i < archive->reports.count; i++) {
        Origin *origin = &archive->reports.items[i]->origin;
        origin->name_time = name_time;
        origin->is_spare = has_spares && i + 1 < archive->reports.count;
        origin->time =
            origin->time.kind == MOMENT_NONE && job.report_count == 1 ? name_time : origin->time;
    }
    return true;
}
