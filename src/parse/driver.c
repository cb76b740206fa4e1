/* Each section keeps its own state, and the tokenizer looks only for the leads that are valid in
 * those states. A sample ends when an action says that the next one begins, or with the input. A
 * line that does not fit is recorded as a problem, and parsing goes on. */
#include "parse/driver.h"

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
        enter(driver, machine, STATE_START);
        if (machine->section->reset != NULL) {
            machine->section->reset(machine->data);
        } else if (!machine->section->lasts) {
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
    return builder_finish(&driver->builder);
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
        if (each->early_line > 0 && each->section->is_common_in_logs) {
            builder_add_problem(&driver->builder, &early, each->early_line, each->section->name);
        } else if (each->early_line > 0 && !each->section->lasts && !warned) {
            problem_warn(driver->job->messages, &problem);
            warned = true;
        }
    }
}

static void drop_excerpts(Driver *driver) {
    while (driver->excerpts.count > 0) {
        report_free(driver->excerpts.items[--driver->excerpts.count]);
    }
}

/* Takes the report. One excerpt past the limit is kept, so that the sink refuses it. */
static bool pass_on(Driver *driver, Report *report) {
    if (!report->is_excerpt) {
        return driver->job->sink(driver->job->receiver, report);
    }
    if (driver->excerpts.count <= MAX_REPORTS && ARRAY_PUSH(driver->excerpts, report)) {
        return true;
    }
    report_free(report);
    return driver->excerpts.count > MAX_REPORTS;
}

/* Sections above a file's own first report do not belong to another file's. */
static bool finish_sample(Driver *driver) {
    if (!driver->builder.is_open || driver->opener == NULL) {
        driver->builder.is_open = false;
        reset_sections(driver);
        return true;
    }
    if (driver->context.report_count == 0) {
        tell_of_early_sections(driver);
    }
    Report *report = finish_sections(driver);
    driver->context.report_count++;
    driver->opener = NULL;
    reset_sections(driver);
    return report != NULL && pass_on(driver, report);
}

/* A file may turn out to hold only sections, which then belong to the report before it. */
static bool note_section(Driver *driver, Machine *machine) {
    const Report *previous = driver->job->previous;
    if (!driver_is_before_reports(driver)) {
        driver->builder.report.sections |=
            driver->context.rule->kind != KIND_NONE ? machine->bit : 0;
        return true;
    }
    if (machine->early_line == 0 && driver->context.rule->kind != KIND_NONE) {
        machine->early_line = driver->context.line->number;
    }
    const bool reopens = previous != NULL && !driver->has_reopened;
    driver->has_reopened = true;
    return !reopens || builder_reopen(&driver->builder, previous);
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
        drop_excerpts(driver);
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
    if (!machine->section->starts_reports && !note_section(driver, machine)) {
        return false;
    }
    if (rule->ends_excerpts && !context->has_total) {
        forget_excerpts(driver);
    }
    bool was_open =
        driver->builder.is_open && (driver->opener != NULL || !machine->section->starts_reports);
    Outcome outcome = rule->action != NULL ? rule->action(context) : LINE_TAKEN;
    if (outcome == LINE_ENDS_SAMPLE) {
        was_open = false;
        outcome =
            finish_sample(driver) ? rule->action(driver_context(driver, machine)) : LINE_FAILED;
    }
    if (!was_open && driver->builder.is_open &&
        driver->builder.report.origin.place.file == context->file) {
        driver->opener = machine;
    }
    if (outcome == LINE_TAKEN) {
        enter(driver, machine, rule->next);
    }
    return outcome != LINE_FAILED;
}

/* For a file with no report of its own. */
static bool extend_previous(Driver *driver, bool *found_nothing) {
    ParseJob *job = driver->job;
    const Machine *found = NULL;
    for (const Machine *each = driver->machines; each < driver->machines + driver->machine_count;
         each++) {
        if (each->early_line == 0) {
            continue;
        }
        const Place place = {job->file, each->early_line};
        if (job->previous == NULL) {
            return FAIL(
                job->messages, place,
                "no report: %s counts only after a report; name this file after its report's, or save both in one file, as nmt-capture does",
                each->section->name);
        }
        if ((job->previous->sections & each->bit) != 0) {
            return FAIL(
                job->messages, place,
                "no report: this file adds %s to the report before it (%s), which already has one; name each report before its own sections",
                each->section->name, job->previous->origin.place.file);
        }
        driver->builder.report.sections |= each->bit;
        found = each;
    }
    if (found == NULL || !driver->builder.is_open) {
        *found_nothing = true;
        return true;
    }
    job->extended = finish_sections(driver);
    return job->extended != NULL;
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

bool driver_finish(Driver *driver, bool may_extend, bool *found_nothing) {
    for (Machine *each = driver->machines;
         each < driver->machines + driver->machine_count && !driver->context.has_total; each++) {
        if (each->section->has_samples != NULL && each->section->has_samples(each->data) &&
            !finish_gathered(driver, each)) {
            return false;
        }
    }
    if (driver_is_before_reports(driver)) {
        *found_nothing = !may_extend;
        return !may_extend || extend_previous(driver, found_nothing);
    }
    bool ok = finish_sample(driver);
    for (size_t i = 0; ok && i < driver->excerpts.count; i++) {
        ok = driver->job->sink(driver->job->receiver, driver->excerpts.items[i]);
        driver->excerpts.items[i] = NULL;
    }
    driver->job->report_count = driver->context.report_count;
    driver->job->lost = driver->context.lost;
    return ok;
}

static bool add_sections(Driver *driver) {
    for (size_t i = 0; section_at(i) != NULL; i++) {
        const Section *section = section_at(i);
        Machine *machine = &driver->machines[i];
        *machine = (Machine){.section = section,
                             .data = calloc(1, section->data_size),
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
    drop_excerpts(driver);
    free(driver->excerpts.items);
    builder_free(&driver->builder);
}
