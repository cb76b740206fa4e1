/* Adds --rss, the container's limit and the figures of an OOM kill to the samples. */
#include "plan/steps.h"

/* Samples are read-only, so the item gets a copy to change. NULL when memory runs out. */
static Sample *copy_sample(PlanItem *item, Arena *arena) {
    Sample *copy = arena_copy(arena, item->sample, sizeof *copy);
    item->sample = copy != NULL ? copy : item->sample;
    return copy;
}

static bool add_size(PlanItem *item, Id id, Kind kind, Amount bytes, Arena *arena) {
    const Entries old = item->sample->lists[LIST_RESIDENT];
    Sample *copy = copy_sample(item, arena);
    Entry *entries = ARENA_NEW(arena, Entry, old.count + 1);
    if (copy == NULL || entries == NULL) {
        return false;
    }
    for (size_t i = 0; i < old.count; i++) {
        entries[i] = old.items[i];
    }
    entries[old.count] = (Entry){id, NO_PARENT, (uint8_t)kind, true, {bytes, UNKNOWN, UNKNOWN}};
    copy->lists[LIST_RESIDENT] =
        (Entries){entries, old.count + 1,
                  old.completeness == COMPLETENESS_NONE ? COMPLETENESS_PARTIAL : old.completeness};
    return true;
}

/* The input's own resident rows would not add up to the given total, so they are removed. */
static bool apply_rss(Plan *plan, const PlanInput *input) {
    const PlanOptions *options = input->options;
    const bool is_one_report = plan->count == (plan_first(plan)->kind == REPORT_BASELINE ? 2U : 1U);
    if (options->rss_count == 1 ? !is_one_report : plan->mode == MODE_SNAPSHOT) {
        return FAIL(input->messages, NOWHERE,
                    "--rss takes one size for one report, and two for more: --rss=BEFORE,AFTER");
    }
    bool had_smaps = false;
    plan->always_whole[LIST_RESIDENT] = false;
    for (size_t i = 0; i < plan->count; i++) {
        Sample *copy = copy_sample(&plan->items[i], input->arena);
        if (copy == NULL) {
            return false;
        }
        had_smaps |= copy->lists[LIST_RESIDENT].completeness == COMPLETENESS_WHOLE;
        copy->lists[LIST_RESIDENT] = (Entries){0};
        copy->has_pss = false;
        copy->split = plan->split = SPLIT_NONE;
        for (Fact figure = FACT_RESIDENT; figure <= FACT_C_HEAP_IN_USE; figure++) {
            copy->facts[figure] = UNKNOWN;
        }
    }
    if (had_smaps && plan->has_trends) {
        add_defect(plan, input, DEFECT_HIDES_GROWTH,
                   "--rss replaces the smaps, which would show a leak outside NMT",
                   "leave --rss out");
    }
    return add_size(&plan->items[plan->count - 1], ID_RESIDENT_TOTAL, KIND_RESIDENT_TOTAL,
                    options->rss[options->rss_count - 1], input->arena) &&
           (options->rss_count == 1 ||
            add_size(&plan->items[0], ID_RESIDENT_TOTAL, KIND_RESIDENT_TOTAL, options->rss[0],
                     input->arena));
}

/* ZGC's heap is charged before it is touched, and a kill's report cannot tell that from tmpfs. The
 * last sample says how large the heap was. NULL when memory runs out. */
static const Sample *with_zgc_heap(const Sample *kill, const Sample *last, Arena *arena) {
    const Entries rows = kill->lists[LIST_CONTAINER];
    const Amount unseen =
        amount_subtract(last->facts[FACT_HEAP_COMMITTED], amount_max(kill->facts[FACT_SHARED], 0));
    const Amount moved = last->has_zgc_heap
                             ? amount_min(unseen, sample_size(kill, NO_ID, KIND_CONTAINER_SHARED))
                             : 0;
    if (moved <= 0) {
        return kill;
    }
    Sample *copy = arena_copy(arena, kill, sizeof *copy);
    Entry *entries = arena_copy(arena, rows.items, rows.count * sizeof *entries);
    if (copy == NULL || entries == NULL) {
        return NULL;
    }
    for (Entry *row = entries; row < entries + rows.count; row++) {
        row->figures.committed += row->kind == KIND_CONTAINER_JVM      ? moved
                                  : row->kind == KIND_CONTAINER_SHARED ? -moved
                                                                       : 0;
    }
    copy->lists[LIST_CONTAINER].items = entries;
    return copy;
}

/* A kill has no figures for the JVM's parts, so as the last sample it would make their changes
 * unknown. Instead, its figures for the container are added to the last sample. */
static bool apply_kill(Plan *plan, const Sample *kill, Arena *arena) {
    plan->kill = kill;
    if (plan_last(plan) == kill || plan->mode == MODE_SIDES || !sample_has_container(kill)) {
        return true;
    }
    for (size_t i = 0; i < plan->count && plan->before_kill == NULL; i++) {
        plan->before_kill =
            sample_has_container(plan->items[i].sample) ? plan->items[i].sample : NULL;
    }
    Sample *last = copy_sample(&plan->items[plan->count - 1], arena);
    plan->kill = last != NULL ? with_zgc_heap(kill, last, arena) : NULL;
    if (plan->kill != NULL) {
        last->lists[LIST_CONTAINER] = plan->kill->lists[LIST_CONTAINER];
        last->jvm_has_all_anonymous = kill->jvm_has_all_anonymous;
        last->facts[FACT_RECLAIMABLE_KERNEL] = kill->facts[FACT_RECLAIMABLE_KERNEL];
    }
    return plan->kill != NULL;
}

bool given_sizes_apply(Plan *plan, const PlanInput *input) {
    const Sample *kill = input->archive->kill;
    if ((input->options->rss_count > 0 && !apply_rss(plan, input)) ||
        (kill != NULL && !apply_kill(plan, kill, input->arena))) {
        return false;
    }
    Amount limit = input->options->memory_limit > 0 ? input->options->memory_limit
                   : kill != NULL                   ? kill->facts[FACT_MEMORY_LIMIT]
                                                    : UNKNOWN;
    for (size_t i = plan->count; i > 0 && !is_known(limit); i--) {
        limit = plan->items[i - 1].sample->facts[FACT_MEMORY_LIMIT];
    }
    if (limit <= 0 || plan_last(plan) == kill) {
        return true;
    }
    if (sample_find(plan_last(plan), NO_ID, KIND_RESIDENT_TOTAL) == NULL &&
        !sample_has_container(plan_last(plan)) &&
        !is_known(sample_total(plan_last(plan)).committed)) {
        if (input->options->memory_limit > 0) {
            WARN(
                input->messages, plan_last(plan)->origin.place,
                "--memory-limit needs RSS or NMT's Total to compare with, and this sample has neither; give its RSS with --rss");
        }
        return true;
    }
    return add_size(&plan->items[0], ID_MEMORY_LIMIT, KIND_MEMORY_LIMIT, limit, input->arena) &&
           (plan->count == 1 || add_size(&plan->items[plan->count - 1], ID_MEMORY_LIMIT,
                                         KIND_MEMORY_LIMIT, limit, input->arena));
}
