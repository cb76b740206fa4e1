#include "parse/samples.h"

#include "resident/rows.h"

static Context *context_of(Grouper *grouper) {
    return &grouper->states.context;
}

static bool lacks_report(const Grouper *grouper) {
    return grouper->builder.is_open && !grouper->builder.sample.has_nmt;
}

static Sample *finish_sections(Grouper *grouper) {
    SectionStates *states = &grouper->states;
    for (const SectionState *each = states->items; each < states->items + states->count; each++) {
        const Section *section = each->section;
        if (section->finish != NULL &&
            (section->block != BLOCK_REPORT || each == grouper->report_section)) {
            section->finish(states_context(states, each));
        }
    }
    resident_rows_add(&grouper->builder);
    container_rows_add(&grouper->builder);
    return builder_finish(&grouper->builder);
}

static void tell_of_early_sections(Grouper *grouper) {
    static const ProblemType early = {
        "", " that comes before the first report is ignored; save it after its report",
        .is_note = true};
    const SectionStates *states = &grouper->states;
    bool warned = false;
    for (const SectionState *each = states->items; each < states->items + states->count; each++) {
        const char *name = each->section->name;
        if (each->early_line > 0 && each->section->early == EARLY_IS_NOTED) {
            builder_add_problem(&grouper->builder, &early, each->early_line, name);
        } else if (each->early_line > 0 && each->section->early == EARLY_WARNS && !warned) {
            WARN(grouper->job->messages, ((Place){grouper->job->file, each->early_line}), "%s%s",
                 name, early.after);
            warned = true;
        }
    }
}

/* Sections above a file's first report count only under the JVM's answer that NMT is off. */
static bool is_early(const Sample *sample) {
    return !sample->has_nmt && !sample->nmt_is_off;
}

static bool is_excerpt(const Sample *sample) {
    return sample->is_excerpt;
}

static void end_sample(Grouper *grouper) {
    if (grouper->report_section != NULL && context_of(grouper)->report_count++ == 0) {
        tell_of_early_sections(grouper);
        job_drop_waiting(grouper->job, is_early);
    }
    if (lacks_report(grouper)) {
        /* VM.info and a crash log give their time below their first lines. */
        Moment *time = &grouper->builder.sample.origin.time;
        *time = moment_or(*time, grouper->heading.log_time);
    }
    if (grouper->builder.is_open) {
        job_add(grouper->job, finish_sections(grouper));
    }
    grouper->report_section = grouper->first_section = NULL;
    states_reset(&grouper->states);
}

/* The heading stays in its finder, since a later report may need it. */
static void open_sample(Grouper *grouper) {
    const Context *context = context_of(grouper);
    const Slice prefix = context->token.before;
    const Heading heading =
        heading_peek(&grouper->heading, prefix, (Slice){prefix.end, prefix.end});
    const Origin origin = {context_place(context), 0, heading.time, heading.process_id,
                           .source = NULL};
    builder_start(&grouper->builder, origin, KIB, NO_TOTAL);
    grouper->builder.sample.has_nmt = false;
    grouper->first_section = grouper->states.latest;
}

/* If NMT was off in the sample before, it still is. */
static void next_sample(Grouper *grouper) {
    const bool nmt_is_off = lacks_report(grouper) && grouper->builder.sample.nmt_is_off;
    end_sample(grouper);
    open_sample(grouper);
    grouper->builder.sample.nmt_is_off = nmt_is_off;
    grouper->heading.log_time =
        job_has_waiting(grouper->job) ? (Moment){0} : grouper->heading.log_time;
}

/* A crash log and a kill keep their figures until they end, so those do not count here. */
static bool gives_figures(const Section *section, const Rule *rule) {
    bool has_fact = false;
    for (size_t i = 0; i < MAX_NUMBERS; i++) {
        has_fact |= rule->into[i] != FACT_NONE;
    }
    return rule->kind != KIND_NONE ||
           (has_fact && section->block != BLOCK_CRASH_LOG && section->block != BLOCK_KILL);
}

/* Whether a time has stood on a line of its own since the last line of a section. Under a log's
 * prefix, every blank line looks like one. */
static bool follows_time(Grouper *grouper) {
    const Context *context = context_of(grouper);
    const size_t times = grouper->heading.times_seen - grouper->times_seen;
    grouper->times_seen = grouper->heading.times_seen;
    return times > (size_t)context->rule->has_own_date &&
           find_moment(context->token.before).kind == MOMENT_NONE;
}

/* A section's line needs an open sample, and with no report a new time starts the next. Below a
 * report that was lost, the sections are lost too. */
static void make_room(Grouper *grouper, const Section *section, const Rule *rule) {
    const bool is_refusal = section->block == BLOCK_REFUSAL;
    const bool has_figures = is_refusal || gives_figures(section, rule);
    const bool is_later = has_figures && follows_time(grouper);
    if (is_later && lacks_report(grouper)) {
        next_sample(grouper);
    } else if (!grouper->builder.is_open &&
               (is_refusal ||
                (has_figures ? !context_of(grouper)->has_total : rule->needs_sample))) {
        open_sample(grouper);
    }
}

/* At the file's first Total. Any figures above it were a quote, or the end of a lost report. */
static void forget_excerpts(Grouper *grouper) {
    Context *context = context_of(grouper);
    context->has_total = true;
    if (grouper->report_section != NULL) {
        job_drop_waiting(grouper->job, is_excerpt);
        grouper->builder.is_open = false;
        grouper->report_section = NULL;
        context->report_count = 0;
        context->lost.first = context->excerpt_heap_line > 0;
        context->lost.any = context->lost.first;
        if (context->lost.first) {
            WARN(context->messages, ((Place){context->file, context->excerpt_heap_line}),
                 LOST_TOTAL);
        }
        end_sample(grouper);
    }
}

/* Whether a new block of this kind must start a new sample. */
static bool ends_open_sample(const Grouper *grouper, BlockKind block) {
    const Builder *builder = &grouper->builder;
    switch (block) {
    case BLOCK_PART:
        return lacks_report(grouper);
    case BLOCK_DUMP:
        return lacks_report(grouper) && !builder->has_refusal;
    case BLOCK_REFUSAL:
        return builder->has_refusal || !lacks_report(grouper);
    case BLOCK_CRASH_LOG:
        return grouper->first_section != grouper->states.latest ||
               (builder->sample.crash != NULL && builder->sample.crash->is_log);
    case BLOCK_REPORT:
    case BLOCK_KILL:
        break;
    }
    return true;
}

void samples_before_line(Grouper *grouper) {
    SectionStates *states = &grouper->states;
    const Section *section = states->latest->section;
    const Rule *rule = states->context.rule;
    if (section->block != BLOCK_REPORT) {
        make_room(grouper, section, rule);
    }
    if (rule->ends_excerpts && !states->context.has_total) {
        forget_excerpts(grouper);
    }
    if (rule->starts_block == NULL || !rule->starts_block(states_context(states, states->latest))) {
        return;
    }
    if (rule->before_block != NULL) {
        rule->before_block(&states->context);
    }
    if (grouper->builder.is_open && ends_open_sample(grouper, section->block)) {
        (section->block == BLOCK_REPORT ? end_sample : next_sample)(grouper);
    }
}

void samples_after_line(Grouper *grouper) {
    SectionState *latest = grouper->states.latest;
    Sample *sample = &grouper->builder.sample;
    if (latest->section->block == BLOCK_REPORT) {
        if (grouper->report_section == NULL && grouper->builder.is_open && sample->has_nmt) {
            grouper->report_section = latest;
        }
    } else if (gives_figures(latest->section, context_of(grouper)->rule)) {
        sample->sections |= latest->bit;
        if (latest->early_line == 0 && samples_are_before_reports(grouper) && !sample->nmt_is_off) {
            latest->early_line = context_of(grouper)->line->number;
        }
    }
}

/* The lines that a dying JVM prints give its version, and no figure. */
static bool is_crash_stdout(const Grouper *grouper) {
    const Crash *crash = grouper->builder.sample.crash;
    return grouper->builder.is_open && crash != NULL && !crash->is_log;
}

/* A file with only sections belongs to the sample before it, unless that has one of them already,
 * or their times are over a minute apart. */
static bool extends_previous(const Grouper *grouper) {
    const Sample *previous = grouper->job->previous;
    const Sample *own = &grouper->builder.sample;
    if (previous == NULL || !lacks_report(grouper) || own->nmt_is_off ||
        !samples_are_before_reports(grouper) || job_has_waiting(grouper->job)) {
        return false;
    }
    const Moment time = moment_or(moment_or(own->origin.time, grouper->heading.log_time),
                                  moment_in_name(grouper->job->file));
    return is_crash_stdout(grouper) ||
           ((previous->sections & own->sections) == 0 &&
            amount_magnitude(moment_elapsed(previous->origin.time, time)) <= MINUTE_MS);
}

/* Other events in a recording hold thread dumps and the like, which belong to none of its samples.
 */
static void build_gathered(Grouper *grouper, const SectionState *gatherer) {
    SectionStates *states = &grouper->states;
    forget_excerpts(grouper);
    end_sample(grouper);
    for (size_t i = 0; i < states->count; i++) {
        states->items[i].early_line = 0;
    }
    while (gatherer->section->has_samples(gatherer->data)) {
        grouper->report_section = gatherer;
        gatherer->section->build_sample(states_context(states, gatherer));
        end_sample(grouper);
    }
}

static void finish_samples(Grouper *grouper, SectionUse use) {
    ParseJob *job = grouper->job;
    const SectionStates *states = &grouper->states;
    for (const SectionState *each = states->items;
         each < states->items + states->count && !states->context.has_total; each++) {
        if (each->section->has_samples != NULL && each->section->block != BLOCK_KILL &&
            each->section->has_samples(each->data)) {
            build_gathered(grouper, each);
        }
    }
    if (use == SECTIONS_ARE_NONE && samples_are_before_reports(grouper)) {
        return;
    }
    if ((use == SECTIONS_MAY_EXTEND || is_crash_stdout(grouper)) && extends_previous(grouper)) {
        builder_add_earlier(&grouper->builder, job->previous);
        job->extended = finish_sections(grouper);
        return;
    }
    job->lost = states->context.lost;
    end_sample(grouper);
    job_number_waiting(job);
}

void samples_finish(Grouper *grouper, SectionUse use) {
    SectionStates *states = &grouper->states;
    finish_samples(grouper, use);
    for (const SectionState *each = states->items; each < states->items + states->count; each++) {
        if (each->section->block == BLOCK_KILL && each->section->has_samples(each->data)) {
            each->section->build_sample(states_context(states, each));
            container_rows_add(&grouper->builder);
            grouper->job->kill = builder_finish(&grouper->builder);
        }
    }
}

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

void samples_init(Grouper *grouper, ParseJob *job) {
    grouper->job = job;
    grouper->builder.arena = job->arena;
    grouper->builder.pool = job->pool;
    grouper->builder.file = job->file;
    grouper->states.context = (Context){.arena = job->arena,
                                        .builder = &grouper->builder,
                                        .heading = &grouper->heading,
                                        .messages = job->messages,
                                        .file = job->file};
    heading_clear(&grouper->heading);
    states_init(&grouper->states);
}
