#include "read/reader.h"

#include <errno.h>

#include "read/diagnosis.h"
#include "read/parser.h"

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
static bool offer(const Selection *selection, Report *report) {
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
                    "there is no report @%ld: the file holds %zu", selection->which, found);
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

static bool parse_lines(Parser *parser, LineReader *lines, const Selection *selection) {
    Diagnosis diagnosis;
    diagnosis_init(&diagnosis);
    LineStatus status = LINE_READ;
    while (status == LINE_READ) {
        Line line;
        Report *report = NULL;
        status = lines_next(lines, &line);
        if (status == LINE_TOO_LONG) {
            return FAIL(parser->messages, ((Place){parser->file, lines->number + 1}),
                        "this line is longer than 64 MB, which is the limit; is the file text?");
        }
        if (status == LINE_READ_ERROR) {
            return FAIL(
                parser->messages, ((Place){parser->file, 0}),
                "cannot read: %s; name a file of reports, or a folder's files with FOLDER/*",
                strerror(errno));
        }
        const bool parsed = status == LINE_READ ? parser_line(parser, &line, lines, &report)
                                                : parser_end(parser, &report);
        if ((report != NULL && !offer(selection, report)) || !parsed) {
            return false;
        }
        if (status == LINE_READ && parser->report_count == 0 && !parser->has_draft) {
            diagnosis_note(&diagnosis, &line);
        }
    }
    if (parser->report_count == 0) {
        diagnosis_report(&diagnosis, lines, parser->file, parser->messages);
    }
    return parser->report_count > 0;
}

bool read_reports(Archive *archive, FILE *stream, const char *file, long which, Messages *messages,
                  size_t *found) {
    const Selection selection = {&archive->reports, archive->reports.count, which, messages};
    LineReader lines = {0};
    Parser *parser = parser_create(&archive->pool, messages, file);
    const bool ok = parser != NULL && lines_open(&lines, stream) &&
                    parse_lines(parser, &lines, &selection) &&
                    keep_chosen(&selection, file, parser->report_count);
    if (ok) {
        *found = parser->report_count;
        archive->file_count++;
        archive->lost_last_report |= which <= 0 && parser->lost_last_report;
    } else {
        drop_from(&archive->reports, selection.first);
    }
    lines_close(&lines);
    parser_free(parser);
    return ok;
}
