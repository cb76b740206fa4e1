#include "judge/accounts.h"

/* A smaller rise does not show what filled the container. */
#define LEAST_CAUSE (16 * MIB)

/* What the JVM maps of it is in the JVM's own account of shared memory. */
Amount container_shared(const Ledger *ledger, const Sample *sample) {
    return excess(sample_size(sample, NO_ID, KIND_CONTAINER_SHARED),
                  ledger_has(ledger, HAS_SMAPS) ? sample_sum(sample, KIND_SHARED).committed : 0);
}

Amount other_processes(const Ledger *ledger, const Sample *sample) {
    (void)ledger;
    return sample->jvm_has_all_anonymous ? UNKNOWN
                                         : sample_size(sample, NO_ID, KIND_OTHER_PROCESSES);
}

/* cgroup v1 does not say what the kernel can reclaim. A healthy group had 124 MB, so all of it is
 * taken to be. */
static Amount reclaimable_kernel(const Sample *sample) {
    const Amount kernel = sample_size(sample, NO_ID, KIND_CONTAINER_KERNEL);
    const Amount stated = sample->facts[FACT_RECLAIMABLE_KERNEL];
    return is_known(stated) ? amount_min(kernel, stated) : kernel;
}

Amount container_kernel(const Ledger *ledger, const Sample *sample) {
    (void)ledger;
    return excess(sample_size(sample, NO_ID, KIND_CONTAINER_KERNEL), reclaimable_kernel(sample));
}

Amount droppable_charge(const Sample *sample) {
    return amount_add(sample_size(sample, NO_ID, KIND_PAGE_CACHE), reclaimable_kernel(sample));
}

bool cache_may_be_shared(const Sample *sample) {
    const Amount *facts = sample->facts;
    return is_known(facts[FACT_CHARGED_FILES]) && !is_known(facts[FACT_CHARGED_SHARED]) &&
           !is_known(amount_add(facts[FACT_ACTIVE_FILES], facts[FACT_INACTIVE_FILES]));
}

/* KIND_NONE if no part gained that much. earlier may be NULL. */
static Kind largest_gain(const Sample *kill, const Sample *earlier, Amount least) {
    Kind largest = KIND_NONE;
    for (Kind kind = KIND_CONTAINER_JVM; kind < KIND_PAGE_CACHE; kind++) {
        const Amount gain =
            amount_subtract(sample_size(kill, NO_ID, kind),
                            earlier != NULL ? sample_size(earlier, NO_ID, kind) : 0);
        largest = gain > least ? kind : largest;
        least = amount_max(least, gain);
    }
    return largest;
}

/* With no statistics, the JVM's own size tells only if it is most of the memory, or very little. */
static Kind cause_by_own_size(const Sample *kill) {
    const Amount own = kill->facts[FACT_ANONYMOUS];
    if (kill->kill->reason == KILLED_FOR_MACHINE) {
        const Amount ram = kill->kill->machine_ram;
        return !is_known(own) || ram <= 0                      ? KIND_NONE
               : own > ram - ram / 4                           ? KIND_CONTAINER_JVM
               : kill->kill->others > amount_max(own, ram / 2) ? KIND_OTHER_PROCESSES
                                                               : KIND_NONE;
    }
    const Amount limit = kill->facts[FACT_MEMORY_LIMIT];
    return limit > 0 && own > limit / 2 ? KIND_CONTAINER_JVM : KIND_NONE;
}

Kind cause_of_kill(const Plan *plan) {
    /* The kernel drops all the cache that it can before it kills. */
    const Amount total = sample_size(plan->kill, NO_ID, KIND_CONTAINER_TOTAL);
    if (sample_size(plan->kill, NO_ID, KIND_PAGE_CACHE) > amount_max(total / 2, 0)) {
        return KIND_PAGE_CACHE;
    }
    const Kind grown = plan->before_kill != NULL
                           ? largest_gain(plan->kill, plan->before_kill, LEAST_CAUSE)
                           : KIND_NONE;
    const Kind largest = largest_gain(plan->kill, NULL, 0);
    return grown != KIND_NONE     ? grown
           : largest != KIND_NONE ? largest
                                  : cause_by_own_size(plan->kill);
}
