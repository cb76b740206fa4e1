/* The rules that depend on which operand a sample came from. */
#include "plan/steps.h"

#define SECTION_ORDER                                                                              \
    "name each report before its own sections, as in a.nmt a.smaps b.nmt b.smaps, and save them within a minute of it"

/* A recording has neither a process id nor a count of classes, so it would not show a restart. */
static bool would_show_restart(const Sample *sample) {
    return is_known(sample->origin.process_id) ||
           sample_find(sample, CATEGORY_CLASS, KIND_CLASSES) != NULL;
}

/* Whether the second operand, which starts at this sample, can continue the first operand. */
static bool goes_on(const PlanItem *item, Amount interval) {
    const Amount gap = time_between(item[-1].sample, item->sample);
    /* In "log@1 log", or after an older copy of a log, the second operand repeats the first. */
    if (strcmp(file_of(item), file_of(item - 1)) == 0 || (is_known(gap) && gap < 0)) {
        return false;
    }
    return (would_show_restart(item[-1].sample) && would_show_restart(item->sample)) ||
           (is_known(gap) && gap - gap / 3 <= interval);
}

/* Whether the samples are two logs of one process, as after a log was rotated. */
static bool are_one_series(const Plan *plan) {
    const PlanItem *second = NULL;
    Amount interval = UNKNOWN; /* the longest within an operand */
    for (const PlanItem *item = plan->items + 1; item < plan->items + plan->count; item++) {
        if (file_of(item) != file_of(item - 1)) {
            second = item;
        } else {
            interval = amount_max(interval, time_between(item[-1].sample, item->sample));
        }
    }
    /* second is NULL if the second operand had only sections, which joined the last report. */
    return second == NULL || (plan->archive->file_count == 2 && goes_on(second, interval) &&
                              runs_find(plan).spans_files);
}

/* Keeps only the last report of each of two operands, unless they are one series. */
void operands_drop_spares(Plan *plan) {
    const Samples *samples = &plan->archive->samples;
    bool has_spares = false;
    bool has_three = false;
    for (size_t i = 0; i < samples->count; i++) {
        has_spares |= samples->items[i]->origin.is_spare;
        has_three |= samples->items[i]->origin.is_spare && samples->items[i]->origin.number >= 2;
    }
    if (!has_spares || (has_three && are_one_series(plan))) {
        return;
    }
    /* This also undoes order_by_time, with its note and its defect. */
    plan->count = plan->notes.count = 0;
    plan->defects = (Defects){0};
    plan->lost.first = plan->lost.any = false;
    for (size_t i = 0; i < samples->count; i++) {
        const Origin *origin = &samples->items[i]->origin;
        if (!origin->is_spare) {
            plan->items[plan->count++] = (PlanItem){.sample = samples->items[i]};
        }
        if (!origin->is_spare && i > 0 && samples->items[i - 1]->origin.is_spare) {
            WARN(
                plan->messages, origin->place,
                "the file has %zu reports, and the last is taken; choose one with FILE@N, or give the file alone to compare them all",
                origin->number);
        }
    }
}

/* A bit for each list that the sample has. */
static unsigned lists_of(const Sample *sample) {
    unsigned lists = (unsigned)sample->has_nmt << LIST_SUMMARY;
    for (List list = LIST_RESIDENT; list < LIST_COUNT; list++) {
        lists |= (unsigned)(sample_has_list(sample, list)) << list;
    }
    return lists;
}

/* The lists that two or more samples have, and that can therefore show growth. */
static unsigned comparable_lists(const PlanItem *samples, size_t count) {
    unsigned once = 0;
    unsigned twice = 0;
    for (size_t i = 0; i < count; i++) {
        twice |= once & lists_of(samples[i].sample);
        once |= lists_of(samples[i].sample);
    }
    return twice;
}

/* Whether the sample is only sections, such as a thread dump, and lacks one of those lists. */
static bool is_partial(const Sample *sample, unsigned lists) {
    return (lists & ~lists_of(sample)) != 0 && !sample->has_nmt && !sample->nmt_is_off &&
           sample->crash == NULL;
}

/* An operand with only sections is a sample only if its time says so. Within a minute of the first
 * or last report it probably belongs to that report, and as a sample it would hide that report. */
static bool has_own_time(const PlanItem *samples, size_t count, size_t index) {
    const bool is_at_end = index == 0 || index == count - 1;
    const PlanItem *later = &samples[index > 0 ? index : 1];
    return time_between(later[-1].sample, later->sample) > (is_at_end ? MINUTE_MS : 0);
}

void operands_refuse_stray(const Plan *plan, Span span) {
    const PlanItem *samples = plan->items + span.first;
    const unsigned lists = comparable_lists(samples, span.count);
    for (size_t i = 0; i < span.count; i++) {
        const Sample *sample = samples[i].sample;
        if (sample->origin.number == 1 && is_partial(sample, lists) &&
            (plan->mode == MODE_SIDES || !has_own_time(samples, span.count, i))) {
            FAIL(
                plan->messages, sample->origin.place,
                "these sections belong to no report, and are not a complete sample by themselves; leave this file out, or " SECTION_ORDER);
        }
    }
}

void operands_check_ends(Plan *plan) {
    const unsigned lists = comparable_lists(plan->items, plan->count);
    const PlanItem *first = &plan->items[0];
    const PlanItem *last = &plan->items[plan->count - 1];
    const PlanItem *partial = is_partial(last->sample, lists) ? last : first;
    if (is_partial(partial->sample, lists) && file_of(first) != file_of(last)) {
        defects_add(&plan->defects, DEFECT_HIDES_GROWTH,
                    arena_format(plan->arena, "the %s sample, %s, has only some of the sections",
                                 partial == last ? "last" : "first", file_of(partial)),
                    "leave that file out");
    }
}

void operands_refuse_empty(const Plan *plan) {
    const Sample *first = plan_first(plan);
    const Sample *last = plan_last(plan);
    if ((lists_of(first) & lists_of(last)) == 0 && plan->count <= 2 && plan->kill == NULL &&
        !sample_ran_out(first) && !sample_ran_out(last)) {
        FAIL(
            plan->messages, (first->has_nmt ? last : first)->origin.place, "%s",
            first == last
                ? "no report, and no complete section; capture again with nmt-capture PID"
                : "no report, and no section that the other sample has too; capture both with nmt-capture PID, or " SECTION_ORDER);
    }
}

/* For --vs: keeps each file's last report, and sets the two sides. */
void operands_choose_sides(Plan *plan) {
    const PlanOptions *options = plan->options;
    if (options->run > 0 || options->from.is_set || options->to.is_set || options->rss_count > 0) {
        FAIL(
            plan->messages, NOWHERE,
            "--vs takes one report from each file, so it cannot be used with --run, --from, --to or --rss; pick a report with FILE@N");
    }
    size_t count = 0;
    for (size_t i = 0; i < plan->count; i++) {
        if (i + 1 == plan->count || file_of(&plan->items[i + 1]) != file_of(&plan->items[i])) {
            plan->items[count++] = (PlanItem){.sample = plan->items[i].sample, .elapsed = UNKNOWN};
            plan->before.count += i < options->before_reports;
        }
    }
    plan->count = count;
    plan->lost.first = plan->lost.any = false;
    plan->mode = MODE_SIDES;
    plan->after = (Span){plan->before.count, count - plan->before.count};
    if (plan->before.count == 0 || plan->after.count == 0) {
        FAIL(plan->messages, NOWHERE,
             "--vs needs reports on both sides: nmtdiff old/*.txt --vs new/*.txt");
    }
    if (plan->before.count < LEAST_SIDE_RUNS || plan->after.count < LEAST_SIDE_RUNS) {
        WARN(
            plan->messages, NOWHERE,
            "--vs needs %d processes a side to tell a real difference from noise, but has %zu and %zu; restart the JVM and capture it again for each missing run",
            LEAST_SIDE_RUNS, plan->before.count, plan->after.count);
        defects_add(&plan->defects, DEFECT_HIDES_GROWTH,
                    "too few runs to tell a real difference from noise",
                    arena_format(plan->arena, "capture %d or more processes on each side",
                                 LEAST_SIDE_RUNS));
    }
    operands_refuse_stray(plan, plan->before);
    operands_refuse_stray(plan, plan->after);
}
