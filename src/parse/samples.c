/* Groups blocks into samples, within a file and across operands. No other file decides where a
 * sample begins or ends. A block is one whole answer of a section, such as a report or an smaps,
 * and a section says only which of its lines start one. */
#include "parse/reader.h"

#include "resident/rows.h"

static bool lacks_report(const Reader *reader) {
    return reader->builder.is_open && !reader->builder.sample.has_nmt;
}

static Sample *finish_sections(Reader *reader) {
    for (const SectionState *each = reader->sections; each < reader->sections_end; each++) {
        const Section *section = each->section;
        if (each->data != NULL && section->finish != NULL &&
            (section->block != BLOCK_REPORT || each == reader->report_section)) {
            section->finish(context_for(reader, each));
        }
    }
    resident_rows_add(&reader->builder);
    container_rows_add(&reader->builder);
    return builder_finish(&reader->builder);
}

static void tell_of_early_sections(Reader *reader) {
    static const ProblemType early = {
        "", " that comes before the first report is ignored; save it after its report",
        .is_note = true};
    bool warned = false;
    for (const SectionState *each = reader->sections; each < reader->sections_end; each++) {
        const char *name = each->section->name;
        if (each->early_line > 0 && each->section->early == EARLY_IS_NOTED) {
            builder_add_problem(&reader->builder, &early, each->early_line, name);
        } else if (each->early_line > 0 && each->section->early == EARLY_WARNS && !warned) {
            WARN(reader->context.messages, ((Place){reader->context.file, each->early_line}),
                 "%s%s", name, early.after);
            warned = true;
        }
    }
}

static void end_sample(Reader *reader) {
    if (reader->report_section != NULL && reader->context.report_count++ == 0) {
        tell_of_early_sections(reader);
        reader_drop_waiting(reader);
    }
    if (lacks_report(reader)) {
        /* VM.info and a crash log give their time below their first lines. */
        Moment *time = &reader->builder.sample.origin.time;
        *time = moment_or(*time, reader->heading.log_time);
    }
    if (reader->builder.is_open) {
        reader_add(reader, finish_sections(reader));
    }
    reader->report_section = reader->first_section = NULL;
    states_reset(reader);
}

/* The heading stays in its finder, since a later report may need it. */
static void open_sample(Reader *reader) {
    const Slice prefix = reader->context.token.before;
    const Heading heading = heading_peek(&reader->heading, prefix, (Slice){prefix.end, prefix.end});
    const Origin origin = {context_place(&reader->context), .time = heading.time,
                           heading.process_id};
    builder_start(&reader->builder, origin, KIB, NO_TOTAL);
    reader->builder.sample.has_nmt = false;
    reader->first_section = reader->latest;
}

/* If NMT was off in the sample before, it still is. */
static void next_sample(Reader *reader) {
    const bool nmt_is_off = lacks_report(reader) && reader->builder.sample.nmt_is_off;
    end_sample(reader);
    open_sample(reader);
    reader->builder.sample.nmt_is_off = nmt_is_off;
    if (reader->samples.count > 0 && !reader->has_report) {
        reader->heading.log_time = (Moment){0};
    }
}

/* A crash log and a kill keep their figures until they end, so those do not count here. */
static bool gives_figures(const Section *section, const Rule *rule) {
    static const uint8_t no_facts[MAX_NUMBERS] = {FACT_NONE};
    const bool has_fact = memcmp(rule->into, no_facts, sizeof no_facts) != 0;
    return rule->kind != KIND_NONE ||
           (has_fact && section->block != BLOCK_CRASH_LOG && section->block != BLOCK_KILL);
}

/* Whether a time has stood on a line of its own since the last line of a section. Under a log's
 * prefix, every blank line looks like one. */
static bool follows_time(Reader *reader) {
    const size_t times = reader->heading.times_seen - reader->times_seen;
    reader->times_seen = reader->heading.times_seen;
    return times > (size_t)reader->context.rule->has_own_date &&
           find_moment(reader->context.token.before).kind == MOMENT_NONE;
}

/* A section's line needs an open sample, and with no report a new time starts the next. Below a
 * report that was lost, the sections are lost too. */
static void make_room(Reader *reader, const Section *section, const Rule *rule) {
    const bool is_refusal = section->block == BLOCK_REFUSAL;
    const bool has_figures = is_refusal || gives_figures(section, rule);
    const bool is_later = has_figures && follows_time(reader);
    if (is_later && lacks_report(reader)) {
        next_sample(reader);
    } else if (!reader->builder.is_open &&
               (is_refusal || (has_figures ? !reader->context.has_total : rule->needs_sample))) {
        open_sample(reader);
    }
}

/* At the file's first Total. Any figures above it were a quote, or the end of a lost report. */
static void forget_excerpts(Reader *reader) {
    Context *context = &reader->context;
    context->has_total = true;
    if (reader->report_section != NULL) {
        reader_drop_waiting(reader);
        reader->builder.is_open = false;
        reader->report_section = NULL;
        context->report_count = 0;
        context->lost.first = context->excerpt_heap_line > 0;
        context->lost.any = context->lost.first;
        if (context->lost.first) {
            WARN(context->messages, ((Place){context->file, context->excerpt_heap_line}),
                 LOST_TOTAL);
        }
        end_sample(reader);
    }
}

/* Whether a new block of this kind must start a new sample. */
static bool ends_open_sample(const Reader *reader, BlockKind block) {
    const Builder *builder = &reader->builder;
    switch (block) {
    case BLOCK_PART:
        return lacks_report(reader);
    case BLOCK_DUMP:
        return lacks_report(reader) && !builder->has_refusal;
    case BLOCK_REFUSAL:
        return builder->has_refusal || !lacks_report(reader);
    case BLOCK_CRASH_LOG:
        return reader->first_section != reader->latest ||
               (builder->sample.crash != NULL && builder->sample.crash->is_log);
    case BLOCK_REPORT:
    case BLOCK_KILL:
        break;
    }
    return true;
}

void samples_before_line(Reader *reader) {
    const Section *section = reader->latest->section;
    const Rule *rule = reader->context.rule;
    if (section->block != BLOCK_REPORT) {
        make_room(reader, section, rule);
    }
    if (rule->ends_excerpts && !reader->context.has_total) {
        forget_excerpts(reader);
    }
    if (rule->starts_block == NULL || !rule->starts_block(context_for(reader, reader->latest))) {
        return;
    }
    if (rule->before_block != NULL) {
        rule->before_block(&reader->context);
    }
    if (reader->builder.is_open && ends_open_sample(reader, section->block)) {
        (section->block == BLOCK_REPORT ? end_sample : next_sample)(reader);
    }
}

void samples_after_line(Reader *reader) {
    SectionState *latest = reader->latest;
    Sample *sample = &reader->builder.sample;
    if (latest->section->block == BLOCK_REPORT) {
        if (reader->report_section == NULL && reader->builder.is_open && sample->has_nmt) {
            reader->report_section = latest;
        }
    } else if (gives_figures(latest->section, reader->context.rule)) {
        sample->sections |= UINT64_C(1) << (latest - reader->sections);
        if (latest->early_line == 0 && is_before_reports(reader) && !sample->nmt_is_off) {
            latest->early_line = reader->context.line->number;
        }
    }
}

/* A file with only sections belongs to the sample before it, unless that has one of them already,
 * or their times are over a minute apart. */
static bool extends_previous(const Reader *reader) {
    const Sample *previous = reader->previous;
    const Sample *own = &reader->builder.sample;
    if (previous == NULL || !lacks_report(reader) || own->nmt_is_off ||
        !is_before_reports(reader) || reader->samples.count > 0) {
        return false;
    }
    const Moment time = moment_or(moment_or(own->origin.time, reader->heading.log_time),
                                  moment_in_name(reader->context.file));
    /* The lines that a dying JVM prints give its version, and no figure. */
    return (own->crash != NULL && !own->crash->is_log) ||
           (reader->clues.cause == CAUSE_NONE && (previous->sections & own->sections) == 0 &&
            amount_magnitude(moment_elapsed(previous->origin.time, time)) <= MINUTE_MS);
}

static bool has_gathered(const SectionState *state) {
    return state->data != NULL && state->section->has_samples != NULL &&
           state->section->has_samples(state->data);
}

/* A recording's other events hold thread dumps and the like, which belong to no sample. */
static void build_gathered(Reader *reader, const SectionState *gatherer) {
    forget_excerpts(reader);
    end_sample(reader);
    for (SectionState *each = reader->sections; each < reader->sections_end; each++) {
        each->early_line = 0;
    }
    while (has_gathered(gatherer)) {
        reader->report_section = gatherer;
        gatherer->section->build_sample(context_for(reader, gatherer));
        end_sample(reader);
    }
}

void samples_finish(Reader *reader) {
    for (const SectionState *each = reader->sections; each < reader->sections_end; each++) {
        if (each->section->block == BLOCK_REPORT && !reader->context.has_total &&
            has_gathered(each)) {
            build_gathered(reader, each);
        }
    }
    if (reader->clues.cause == CAUSE_OTHER_FORMAT && is_before_reports(reader)) {
        reader->samples.count = 0;
    } else if (extends_previous(reader)) {
        builder_add_earlier(&reader->builder, reader->previous);
        reader->extended = finish_sections(reader);
    } else {
        end_sample(reader);
    }
    for (const SectionState *each = reader->sections; each < reader->sections_end; each++) {
        if (each->section->block == BLOCK_KILL && has_gathered(each)) {
            each->section->build_sample(context_for(reader, each));
            container_rows_add(&reader->builder);
            reader->kill = builder_finish(&reader->builder);
        }
    }
}

/* If the first operand is only what a dying JVM printed, and the second is its crash log, the two
 * are one sample. The archive must have two samples or more. */
void merge_crash_stdout(Archive *archive) {
    Samples *samples = &archive->samples;
    Sample *console = samples->items[0];
    Sample *log = samples->items[1];
    if (console->crash == NULL || console->crash->is_log || !sample_lacks_figures(console) ||
        log->crash == NULL) {
        return;
    }
    log->crash = crash_merge(archive->pool.arena, console->crash, log->crash);
    block_free(console->arena);
    memmove(samples->items, samples->items + 1, --samples->count * sizeof(Sample *));
    archive->file_count--;
}
