/* Each section keeps its own state, and the tokenizer looks only for the leads that are valid in
 * those states. A sample ends when an action says that the next one begins, or with the input. A
 * line that does not fit is recorded as a problem, and parsing goes on. */
#include "parse/driver.h"

#include "parse/process/mappings.h"
#include "scan/dates.h"

#include <stdlib.h>

/* The only place where a state changes. */
static void enter(Driver *driver, Machine *machine, States state) {
    if (state == STAY || state == machine->state) {
        return;
    }
    const Rules rules = machine->section->rules;
    machine->state = state;
    for (size_t i = 0; i < rules.count; i++) {
        tokenizer_enable(&driver->tokenizer, machine->first_pattern + i,
                         (rules.items[i].within & state) != 0);
    }
}

static void reset_sections(Driver *driver) {
    for (size_t i = 0; i < driver->machine_count; i++) {
        Machine *machine = &driver->machines[i];
        if (machine->section->lasts && machine->state != STAY) {
            continue;
        }
        enter(driver, machine, STATE_START);
        if (machine->section->reset != NULL) {
            machine->section->reset(machine->data);
        } else {
            memset(machine->data, 0, machine->section->data_size);
        }
    }
}

static Report *finish_sections(Driver *driver) {
    for (size_t i = 0; i < driver->machine_count; i++) {
        const Machine *machine = &driver->machines[i];
        const Section *section = machine->section;
        if (section->finish != NULL && (!section->starts_reports || machine == driver->opener) &&
            !section->finish(driver_context(driver, machine))) {
            return NULL;
        }
    }
    return resident_rows_add(&driver->builder) ? builder_finish(&driver->builder) : NULL;
}

static void tell_of_early_sections(Driver *driver) {
    static const ProblemType early = {
        "", " that comes before the first report is ignored; save it after its report",
        .is_note = true};
    bool warned = false;
    for (const Machine *each = driver->machines; each < driver->machines + driver->machine_count;
         each++) {
        const Problem problem = {
            &early, {driver->job->file, each->early_line}, 1, each->section->name};
        if (each->early_line > 0 && each->section->early == EARLY_IS_NOTED) {
            builder_add_problem(&driver->builder, &early, each->early_line, each->section->name);
        } else if (each->early_line > 0 && each->section->early == EARLY_WARNS && !warned) {
            problem_warn(driver->job->messages, &problem);
            warned = true;
        }
    }
}

static bool finish_sample(Driver *driver) {
    Builder *builder = &driver->builder;
    const bool is_open = builder->is_open;
    if (driver->opener != NULL && driver->context.report_count++ == 0) {
        tell_of_early_sections(driver);
        samples_drop_early_sections(&driver->samples);
    }
    if (is_open && !builder->report.has_nmt) {
        /* VM.info and a crash log give their time below their first lines. */
        Moment *time = &builder->report.origin.time;
        *time = time->kind != MOMENT_NONE ? *time : driver->heading.log_time;
    }
    Report *report = is_open ? finish_sections(driver) : NULL;
    driver->opener = NULL;
    reset_sections(driver);
    return !is_open || samples_add(&driver->samples, report);
}

/* The next sample with no report. If NMT was off in the one before, it still is. */
static bool start_next_sample(Driver *driver, const Machine *machine) {
    const bool nmt_is_off =
        context_lacks_report(&driver->context) && driver->builder.report.nmt_is_off;
    if (!finish_sample(driver) || !context_start_sample(driver_context(driver, machine))) {
        return false;
    }
    driver->builder.report.nmt_is_off = nmt_is_off;
    driver->heading.log_time =
        driver->samples.waiting.count > 0 ? (Moment){0} : driver->heading.log_time;
    return true;
}

static bool gives_figures(const Rule *rule) {
    return rule->kind != KIND_NONE || rule->figure != STATED_NONE;
}

/* Whether a time has stood on a line of its own since the last line of a section. Under a log's
 * prefix, every blank line looks like one. */
static bool follows_time(Driver *driver) {
    const size_t times = driver->heading.times_seen - driver->times_seen;
    driver->times_seen = driver->heading.times_seen;
    return times > (size_t)driver->context.rule->has_own_date &&
           find_moment(driver->context.token.before).kind == MOMENT_NONE;
}

/* Opens a sample for a section's line, where no report has. Below a report that was lost, the
 * sections are lost too. */
static bool make_room_for_section(Driver *driver, const Machine *machine) {
    const Context *context = &driver->context;
    if (!gives_figures(context->rule) && !machine->section->starts_samples) {
        return true;
    }
    if (driver->builder.is_open) {
        return !(follows_time(driver) && context_lacks_report(context)) ||
               start_next_sample(driver, machine);
    }
    driver->times_seen = driver->heading.times_seen;
    return (context->has_total && !machine->section->starts_samples) ||
           context_start_sample(&driver->context);
}

static void note_section(Driver *driver, Machine *machine) {
    const bool is_early = driver_is_before_reports(driver) && !driver->builder.report.nmt_is_off;
    if (gives_figures(driver->context.rule)) {
        driver->builder.report.sections |= machine->bit;
        machine->early_line = machine->early_line == 0 && is_early ? driver->context.line->number
                                                                   : machine->early_line;
    }
}

static bool fits(const Rule *rule, Context *context) {
    context->rule = rule;
    return (rule->within & context->state) != 0 && (rule->when == NULL || rule->when(context));
}

/* The tokenizer found the first rule with that lead. NULL if no rule's condition holds. */
static const Rule *choose_rule(const Machine *machine, Context *context) {
    const Rules rules = machine->section->rules;
    const Rule *found = &rules.items[context->token.pattern - machine->first_pattern];
    if (context->token.expected != NULL) {
        const Rules recovery = machine->section->recovery;
        for (size_t i = 0; i < recovery.count; i++) {
            const Rule *rule = &recovery.items[i];
            if ((rule->lead == NULL || strcmp(rule->lead, found->lead) == 0) &&
                fits(rule, context)) {
                return rule;
            }
        }
        return NULL;
    }
    for (const Rule *rule = found; rule < rules.items + rules.count; rule++) {
        if (rule != found && strcmp(rule->lead, found->lead) != 0) {
            break;
        }
        if (fits(rule, context)) {
            return rule;
        }
    }
    return NULL;
}

/* The file has a Total after all, so the figures above it were quoted, or the end of a lost report.
 */
static void forget_excerpts(Driver *driver) {
    Context *context = &driver->context;
    context->has_total = true;
    if (driver->opener != NULL) {
        samples_drop_excerpts(&driver->samples);
        driver->builder.is_open = false;
        driver->opener = NULL;
        context->report_count = 0;
        context->lost.first = context->excerpt_heap_line > 0;
        context->lost.any = context->lost.first;
        if (context->lost.first) {
            WARN(context->messages, ((Place){context->file, context->excerpt_heap_line}),
                 LOST_TOTAL);
        }
        finish_sample(driver);
        driver_context(driver, driver->latest);
    }
}

bool driver_take_token(Driver *driver) {
    Machine *machine = driver->owners[driver->context.token.pattern];
    Context *context = driver_context(driver, machine);
    const Rule *rule = choose_rule(machine, context);
    /* Another section may have a rule for this lead. */
    while (rule == NULL && tokenize_again(&driver->tokenizer,
                                          machine->first_pattern + machine->section->rules.count,
                                          &context->token)) {
        machine = driver->owners[context->token.pattern];
        rule = choose_rule(machine, driver_context(driver, machine));
    }
    context->rule = rule;
    context->guess.count = 0;
    driver->latest = machine;
    if (rule == NULL) {
        return true;
    }
    const bool is_report = machine->section->starts_reports;
    if (!is_report && !make_room_for_section(driver, machine)) {
        return false;
    }
    if (rule->ends_excerpts && !context->has_total) {
        forget_excerpts(driver);
    }
    Outcome outcome = rule->action != NULL ? rule->action(context) : LINE_TAKEN;
    if (outcome == LINE_ENDS_SAMPLE) {
        const bool ok = is_report ? finish_sample(driver) : start_next_sample(driver, machine);
        outcome = ok ? rule->action(driver_context(driver, machine)) : LINE_FAILED;
    }
    if (!is_report) {
        note_section(driver, machine);
    } else if (driver->opener == NULL && driver->builder.is_open &&
               driver->builder.report.has_nmt) {
        driver->opener = machine;
    }
    if (outcome == LINE_TAKEN) {
        enter(driver, machine, rule->next);
    }
    return outcome != LINE_FAILED;
}

/* The lines that a dying JVM prints give its version, and no figure. */
static bool is_console_alone(const Driver *driver) {
    const Crash *crash = driver->builder.report.crash;
    return driver->builder.is_open && crash != NULL && !crash->is_log;
}

/* The time that the open sample would have by itself. */
static Moment own_time(const Driver *driver) {
    const Moment stated = driver->builder.report.origin.time;
    const Moment logged = driver->heading.log_time;
    return stated.kind != MOMENT_NONE   ? stated
           : logged.kind != MOMENT_NONE ? logged
                                        : moment_in_name(driver->job->file);
}

static bool fits_sample(const Driver *driver, const Report *sample) {
    return (sample->sections & driver->builder.report.sections) == 0 &&
           amount_magnitude(moment_elapsed(sample->origin.time, own_time(driver))) <= MINUTE_MS;
}

/* A file with only sections belongs to the sample before it, unless that has one of them already,
 * or their times are over a minute apart. */
static bool extends_previous(const Driver *driver) {
    const Report *previous = driver->job->previous;
    const Report *own = &driver->builder.report;
    return previous != NULL && context_lacks_report(&driver->context) && !own->nmt_is_off &&
           driver_is_before_reports(driver) && driver->samples.waiting.count == 0 &&
           (fits_sample(driver, previous) || is_console_alone(driver));
}

/* Other events in a recording hold thread dumps and the like, which belong to none of its samples.
 */
static bool finish_gathered(Driver *driver, Machine *machine) {
    forget_excerpts(driver);
    bool ok = finish_sample(driver);
    for (size_t i = 0; i < driver->machine_count; i++) {
        driver->machines[i].early_line = 0;
    }
    while (ok && machine->section->has_samples(machine->data)) {
        driver->opener = machine;
        ok = machine->section->build_sample(driver_context(driver, machine)) &&
             finish_sample(driver);
    }
    return ok;
}

bool driver_finish(Driver *driver, SectionUse use) {
    ParseJob *job = driver->job;
    for (Machine *each = driver->machines;
         each < driver->machines + driver->machine_count && !driver->context.has_total; each++) {
        if (each->section->has_samples != NULL && each->section->has_samples(each->data) &&
            !finish_gathered(driver, each)) {
            return false;
        }
    }
    if (use == SECTIONS_ARE_NONE && driver_is_before_reports(driver)) {
        return true;
    }
    if ((use == SECTIONS_MAY_EXTEND || is_console_alone(driver)) && extends_previous(driver)) {
        job->extended =
            builder_add_earlier(&driver->builder, job->previous) ? finish_sections(driver) : NULL;
        return job->extended != NULL;
    }
    job->lost = driver->context.lost;
    return finish_sample(driver) && samples_flush(&driver->samples);
}

static bool add_sections(Driver *driver) {
    for (size_t i = 0; section_at(i) != NULL; i++) {
        const Section *section = section_at(i);
        Machine *machine = &driver->machines[i];
        *machine = (Machine){.section = section,
                             .data = calloc(1, section->data_size + 1),
                             .first_pattern = driver->tokenizer.count,
                             .bit = 1U << i};
        if (machine->data == NULL) {
            return false;
        }
        driver->machine_count++;
        for (size_t j = 0; j < section->rules.count; j++) {
            const Rule *rule = &section->rules.items[j];
            if (!tokenizer_add(&driver->tokenizer, rule->lead, rule->shape)) {
                return false;
            }
            driver->owners[machine->first_pattern + j] = machine;
        }
    }
    driver->latest = driver->machines;
    reset_sections(driver);
    return true;
}

bool driver_init(Driver *driver, ParseJob *job) {
    driver->job = job;
    driver->samples.job = job;
    driver->builder.pool = job->pool;
    driver->builder.file = job->file;
    driver->context = (Context){.builder = &driver->builder,
                                .heading = &driver->heading,
                                .messages = job->messages,
                                .file = job->file};
    heading_clear(&driver->heading);
    return add_sections(driver);
}

void driver_free(Driver *driver) {
    for (size_t i = 0; i < driver->machine_count; i++) {
        if (driver->machines[i].section->release != NULL) {
            driver->machines[i].section->release(driver->machines[i].data);
        }
        free(driver->machines[i].data);
    }
    samples_free(&driver->samples);
    builder_free(&driver->builder);
}
