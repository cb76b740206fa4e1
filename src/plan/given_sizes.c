/* Adds --rss, the container's limit and the figures of an OOM kill to the samples. */
#include "plan/steps.h"

/* Samples are read-only, so the item gets a copy to change. */
static Sample *copy_sample(const Plan *plan, PlanItem *item) {
    Sample *copy = arena_copy(plan->arena, item->sample, sizeof *copy);
    item->sample = copy;
    return copy;
}

static void add_size(const Plan *plan, PlanItem *item, Id id, Amount bytes) {
    Sample *copy = sample_copy(plan->arena, item->sample);
    sample_add(plan->arena, copy, &plan->archive->pool, id, (Figures){bytes, UNKNOWN, UNKNOWN});
    item->sample = copy;
}

/* The input's own resident rows would not add up to the given total, so they are removed. */
static void apply_rss(Plan *plan) {
    const PlanOptions *options = plan->options;
    const bool is_one_report = plan->count == (plan_first(plan)->kind == REPORT_BASELINE ? 2U : 1U);
    if (options->rss_count == 1 ? !is_one_report : plan->mode == MODE_SNAPSHOT) {
        FAIL(plan->messages, NOWHERE,
             "--rss takes one size for one report, and two for more: --rss=BEFORE,AFTER");
    }
    bool had_smaps = false;
    plan->always_whole[LIST_RESIDENT] = false;
    for (size_t i = 0; i < plan->count; i++) {
        Sample *copy = copy_sample(plan, &plan->items[i]);
        had_smaps |= sample_has_whole(copy, LIST_RESIDENT);
        copy->lists[LIST_RESIDENT] = (Entries){0};
        copy->has_pss = false;
        copy->split = plan->split = SPLIT_NONE;
        for (Fact figure = FACT_RESIDENT; figure <= FACT_C_HEAP_IN_USE; figure++) {
            copy->facts[figure] = UNKNOWN;
        }
    }
    defect_if(plan, had_smaps && plan->has_trends, DEFECT_HIDES_GROWTH,
              "--rss replaces the smaps, which would show a leak outside NMT", "leave --rss out");
    add_size(plan, &plan->items[plan->count - 1], ID_RESIDENT_TOTAL,
             options->rss[options->rss_count - 1]);
    if (options->rss_count == 2) {
        add_size(plan, plan->items, ID_RESIDENT_TOTAL, options->rss[0]);
    }
}

/* ZGC's heap is charged before it is touched, and a kill's report cannot tell that from tmpfs. The
 * last sample says how large the heap was. */
static const Sample *with_zgc_heap(const Sample *kill, const Sample *last, Arena *arena) {
    const Amount unseen =
        amount_subtract(last->facts[FACT_HEAP_COMMITTED], amount_max(kill->facts[FACT_SHARED], 0));
    const Amount moved = amount_min(unseen, sample_size(kill, NO_ID, KIND_CONTAINER_SHARED));
    if (!last->has_zgc_heap || moved <= 0) {
        return kill;
    }
    const Sample *copy = sample_copy(arena, kill);
    sample_find(copy, NO_ID, KIND_CONTAINER_JVM)->figures.committed += moved;
    sample_find(copy, NO_ID, KIND_CONTAINER_SHARED)->figures.committed -= moved;
    return copy;
}

/* A kill has no figures for the JVM's parts, so as the last sample it would make their changes
 * unknown. Instead, its figures for the container are added to the last sample. */
static void apply_kill(Plan *plan, const Sample *kill) {
    plan->kill = kill;
    if (plan_last(plan) == kill || plan->mode == MODE_SIDES || !sample_has_container(kill)) {
        return;
    }
    for (size_t i = 0; i < plan->count && plan->before_kill == NULL; i++) {
        plan->before_kill =
            sample_has_container(plan->items[i].sample) ? plan->items[i].sample : NULL;
    }
    Sample *last = copy_sample(plan, &plan->items[plan->count - 1]);
    plan->kill = with_zgc_heap(kill, last, plan->arena);
    last->lists[LIST_CONTAINER] = plan->kill->lists[LIST_CONTAINER];
    last->jvm_has_all_anonymous = kill->jvm_has_all_anonymous;
    last->facts[FACT_RECLAIMABLE_KERNEL] = kill->facts[FACT_RECLAIMABLE_KERNEL];
}

void given_sizes_apply(Plan *plan) {
    const Sample *kill = plan->archive->kill;
    if (plan->options->rss_count > 0) {
        apply_rss(plan);
    }
    if (kill != NULL) {
        apply_kill(plan, kill);
    }
    Amount limit = plan->options->memory_limit > 0 ? plan->options->memory_limit
                   : kill != NULL                  ? kill->facts[FACT_MEMORY_LIMIT]
                                                   : UNKNOWN;
    for (size_t i = plan->count; i > 0 && !is_known(limit); i--) {
        limit = plan->items[i - 1].sample->facts[FACT_MEMORY_LIMIT];
    }
    if (limit <= 0 || plan_last(plan) == kill) {
        return;
    }
    if (sample_find(plan_last(plan), NO_ID, KIND_RESIDENT_TOTAL) == NULL &&
        !sample_has_container(plan_last(plan)) &&
        !is_known(sample_total(plan_last(plan)).committed)) {
        if (plan->options->memory_limit > 0) {
            WARN(
                plan->messages, plan_last(plan)->origin.place,
                "--memory-limit needs RSS or NMT's Total to compare with, and this sample has neither; give its RSS with --rss");
        }
        return;
    }
    add_size(plan, plan->items, ID_MEMORY_LIMIT, limit);
    if (plan->count > 1) {
        add_size(plan, &plan->items[plan->count - 1], ID_MEMORY_LIMIT, limit);
    }
}
