/* Reads one file's reports in one pass, and keeps only the chosen ones. */
#include "parse/reader.h"

#include <nmtdiff/nmtdiff.h>

#include "parse/recording/jfr_samples.h"

#define TOO_MANY_REPORTS "more than 100,000 reports, which is the limit; split the log"

void reader_add(Reader *reader, Sample *sample) {
    Samples *samples = &reader->samples;
    /* A sample with no figures, such as a lone refusal, is dropped unless it has a problem to
     * report. One sample past the limit is kept, so that it can be refused if it comes to count. */
    if ((sample_lacks_figures(sample) && sample->problems.count == 0 && !sample_ran_out(sample)) ||
        samples->count > MAX_REPORTS) {
        block_free(sample->arena);
        return;
    }
    if (samples->count > 0 && (reader->which == 0 || !reader->has_report)) {
        sample_drop_map(samples->items[samples->count - 1]);
    }
    ARRAY_PUSH(reader->context.arena, *samples, sample);
    reader->has_report |= sample->has_nmt && !sample->is_excerpt;
    if (reader->has_report && samples->count > MAX_REPORTS) {
        FAIL(reader->context.messages, sample->origin.place, TOO_MANY_REPORTS);
    }
    /* FILE@N keeps one sample. FILE@-N keeps the last N, since the file may end here. */
    const long passed = (long)samples->count + (reader->which < 0 ? reader->which : 0);
    if (reader->has_report && reader->which != 0 && passed > 0 && passed != reader->which) {
        block_free(samples->items[passed - 1]->arena);
        samples->items[passed - 1] = NULL;
    }
}

/* Drops the samples above a file's first report, unless the JVM said in them that NMT is off. */
void reader_drop_waiting(Reader *reader) {
    size_t kept = 0;
    for (size_t i = 0; i < reader->samples.count; i++) {
        Sample *sample = reader->samples.items[i];
        if (sample->nmt_is_off) {
            reader->samples.items[kept++] = sample;
        } else {
            block_free(sample->arena);
        }
    }
    reader->samples.count = kept;
}

/* Moves the samples that were asked for to the archive: all of them, or none. */
static void keep_samples(Archive *archive, const Reader *reader, bool has_spares) {
    const Place file = {reader->context.file, 0};
    const long total = (long)reader->samples.count;
    const long which = reader->which;
    if (which > total || which < -total) {
        FAIL(reader->context.messages, file, "there is no report @%ld: the file has %ld", which,
             total);
    }
    const long chosen = which < 0 ? total + which + 1 : which;
    if (total > MAX_REPORTS ||
        (long)archive->samples.count + (which == 0 ? total : 1) > MAX_REPORTS) {
        FAIL(reader->context.messages, file, TOO_MANY_REPORTS);
    }
    const Moment name_time = moment_in_name(file.file);
    for (long number = 1; number <= total; number++) {
        Sample *sample = reader->samples.items[number - 1];
        if (which != 0 && number != chosen) {
            block_free(sample != NULL ? sample->arena : NULL);
            continue;
        }
        Origin *origin = &sample->origin;
        origin->number = (size_t)number;
        origin->name_time = name_time;
        origin->is_spare = has_spares && number < total;
        origin->time = total == 1 ? moment_or(origin->time, name_time) : origin->time;
        if (sample->baseline != NULL) {
            sample->baseline->origin.number = origin->number;
        }
        ARRAY_PUSH(archive->pool.arena, archive->samples, sample);
    }
    archive->file_count++;
    /* With FILE@N, damage to the other reports is ignored. */
    const LostReports lost = reader->context.lost;
    archive->lost.first |= which == 0 && lost.first;
    archive->lost.any |= which == 0 && lost.any;
    archive->lost.last |= which <= 0 && lost.last;
    archive->lost.unfinished |= which <= 0 && lost.unfinished;
    archive->lost.chunk |= which <= 0 && lost.chunk;
}

static void read_text(Reader *reader) {
    const NoReport *clues = &reader->clues;
    parse_lines(reader);
    samples_finish(reader);
    if (reader->samples.count == 0 && reader->extended == NULL && reader->kill == NULL) {
        no_report_explain(clues, &reader->lines);
    }
    if (is_before_reports(reader) && reader->kill == NULL && clues->cause == CAUSE_FAILURE) {
        WARN(reader->context.messages, ((Place){reader->context.file, clues->line}),
             "no NMT report, so only the other sections are read: %s", clues->advice);
    }
}

/* Of a JVM's chunk files, some are too short to hold a sample, and must not stop the others. */
static void read_recording(Reader *reader) {
    SectionState *jfr = reader->sections;
    while (jfr->section != &jfr_section) {
        jfr++;
    }
    const char *lack = jfr_read_binary(states_select(reader, jfr), &reader->lines);
    samples_finish(reader);
    if (reader->samples.count == 0 && reader->which != 0) {
        FAIL_HERE(&reader->context, "no report: %s", lack);
    }
    if (reader->samples.count == 0) {
        WARN(reader->context.messages, context_place(&reader->context), "no report: %s", lack);
    }
}

size_t read_reports(Archive *archive, FILE *stream, const char *file, long which,
                    Messages *messages) {
    const size_t earlier = archive->samples.count;
    block_free(archive->unfinished);
    archive->unfinished = arena_new(archive->pool.arena);
    Arena *arena = arena_new(archive->unfinished);
    Reader *reader = ARENA_NEW(arena, Reader, 1);
    reader->context = (Context){.arena = arena,
                                .builder = &reader->builder,
                                .heading = &reader->heading,
                                .messages = messages,
                                .file = file};
    reader->lines = (LineReader){stream, file, messages, .arena = arena};
    reader->builder = (Builder){arena, archive->unfinished, &archive->pool, .file = file};
    reader->which = which == NMTDIFF_ONE_OR_SERIES ? 0 : which;
    reader->previous = earlier > 0 ? archive->samples.items[earlier - 1] : NULL;
    heading_clear(&reader->heading);
    no_report_init(&reader->clues);
    states_init(reader);
    lines_open(&reader->lines);
    const bool is_binary = memcmp(reader->lines.first_bytes, JFR_MAGIC, sizeof JFR_MAGIC) == 0;
    (is_binary ? read_recording : read_text)(reader);

    const size_t found = reader->samples.count;
    /* A recording's chunk that is too short for a sample still counts, since it may be damaged. */
    if (found > 0 || is_binary) {
        keep_samples(archive, reader, which == NMTDIFF_ONE_OR_SERIES);
    }
    archive->unfinished = NULL;
    archive->kill = reader->kill != NULL ? reader->kill : archive->kill;
    if (earlier > 0 && reader->extended != NULL) {
        block_free(reader->previous->arena);
        archive->samples.items[earlier - 1] = reader->extended;
    } else if (earlier > 0 && found > 0) {
        sample_drop_map(reader->previous);
        if (earlier == 1) {
            merge_crash_stdout(archive);
        }
    }
    block_free(arena);
    return found;
}
