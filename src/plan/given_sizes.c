/* Puts --rss, and the container's limit, among the samples' resident figures. */
#include "plan/steps.h"

/* Reports never change, so the sample gets a copy. NULL when memory runs out. */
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
                   "--rss takes the place of the smaps, which would show a leak outside NMT",
                   "leave --rss out");
    }
    return add_size(&plan->items[plan->count - 1], ID_RESIDENT_TOTAL, KIND_RESIDENT_TOTAL,
                    options->rss[options->rss_count - 1], input->arena) &&
           (options->rss_count == 1 ||
            add_size(&plan->items[0], ID_RESIDENT_TOTAL, KIND_RESIDENT_TOTAL, options->rss[0],
                     input->arena));
}

bool given_sizes_apply(Plan *plan, const PlanInput *input) {
    if (input->options->rss_count > 0 && !apply_rss(plan, input)) {
        return false;
    }
    Amount limit = input->options->memory_limit > 0 ? input->options->memory_limit : UNKNOWN;
    for (size_t i = plan->count; i > 0 && !is_known(limit); i--) {
        limit = plan->items[i - 1].sample->facts[FACT_MEMORY_LIMIT];
    }
    if (limit <= 0) {
        return true;
    }
    if (sample_find(plan_last(plan), NO_ID, KIND_RESIDENT_TOTAL) == NULL &&
        !is_known(sample_total(plan_last(plan)).committed)) {
        if (input->options->memory_limit > 0) {
            WARN(
                input->messages, plan_last(plan)->origin.place,
                "--memory-limit is set against resident memory or Total, and this sample has neither; give its size with --rss");
        }
        return true;
    }
    return add_size(&plan->items[0], ID_MEMORY_LIMIT, KIND_MEMORY_LIMIT, limit, input->arena) &&
           (plan->count == 1 || add_size(&plan->items[plan->count - 1], ID_MEMORY_LIMIT,
                                         KIND_MEMORY_LIMIT, limit, input->arena));
}
