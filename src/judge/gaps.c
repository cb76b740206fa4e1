#include "judge/accounts.h"

/* Under cgroup v1, a healthy group had 124 MB of the kernel's caches. */
#define LARGE_KERNEL_RISE (256 * MIB)

/* Whether several samples have a kind of figure that cannot be compared, since the others lack it.
 */
static bool is_left_out(const Ledger *ledger, Evidence kind) {
    size_t count = 0;
    for (size_t i = 0; i < ledger->plan->count && !ledger_has(ledger, kind); i++) {
        count += has_any(evidence_in_sample(ledger->plan->items[i].sample), kind);
    }
    return count > 1;
}

static bool has_unusable_listing(const Plan *plan) {
    for (size_t i = 0; i < plan->count; i++) {
        const Sample *sample = plan->items[i].sample;
        for (size_t j = 0; j < sample->problems.count; j++) {
            if (sample->problems.items[j].type->hides_resident) {
                return true;
            }
        }
    }
    return false;
}

static bool counts_zgc_heap_differently(const Ledger *ledger) {
    const Sample *first = ledger->first;
    return is_measured(&ledger->balances[ACCOUNT_RESIDENT]) &&
           first->has_pss != ledger->last->has_pss &&
           has_any(evidence_of_collector(first) | evidence_of_collector(ledger->last), ZGC);
}

static bool measures_anything(const Ledger *ledger) {
    for (size_t i = 0; i < ledger->count; i++) {
        if (is_measured(&ledger->balances[i])) {
            return true;
        }
    }
    return false;
}

static bool fact_rose(const Ledger *ledger, Fact fact) {
    return amount_subtract(ledger->last->facts[fact], ledger->first->facts[fact]) >= RESIDENT_SWING;
}

static bool kernel_rose_unexplained(const Ledger *ledger) {
    return !is_known(ledger->last->facts[FACT_RECLAIMABLE_KERNEL]) &&
           node_delta(tree_find_overall(ledger->tree, KIND_CONTAINER_KERNEL)) >= LARGE_KERNEL_RISE;
}

void gaps_find(const Ledger *ledger, Defects *defects) {
    const Plan *plan = ledger->plan;
    const struct {
        bool is_found;
        const char *cause;
        const char *remedy;
    } gaps[] = {
        {!measures_anything(ledger), "the samples share no figure of memory",
         "capture each with nmt-capture PID"},
        {plan_has_total_only(plan), "with only NMT's Total, a leak looks like a heap that grows",
         "give a recording that has the categories, or use --max-growth"},
        {plan->unit > MIB, "figures in GB are too coarse to show a leak", "capture in KB"},
        {is_left_out(ledger, HAS_NMT), "too few samples have an NMT report",
         "capture every sample in the same way"},
        {is_left_out(ledger, HAS_SMAPS) ||
             (!ledger->balances[ACCOUNT_UNTRACKED].rise.has_trend && has_unusable_listing(plan)),
         "too few samples have a whole smaps",
         "save all of /proc/PID/smaps with each, as nmt-capture does"},
        {is_left_out(ledger, HAS_RESIDENT), "too few samples have a resident total",
         "capture every sample in the same way"},
        {counts_zgc_heap_differently(ledger),
         "one resident total counts ZGC's heap once, and the other up to three times",
         "save /proc/PID/smaps with each sample"},
        {fact_rose(ledger, FACT_CHARGED_FILES) &&
             (cache_may_be_shared(ledger->first) || cache_may_be_shared(ledger->last)),
         "the container's cache grew, and without the line shmem it may be tmpfs",
         "save all of memory.stat, as nmt-capture does"},
        {fact_rose(ledger, FACT_CHARGED_SWAP) && !ledger_has(ledger, HAS_SMAPS),
         "the container's swap grew, so a leak may not show in its resident memory",
         "capture with nmt-capture PID, which saves the JVM's swap"},
        {kernel_rose_unexplained(ledger),
         "the container's kernel memory grew, and cgroup v1 does not say whether the kernel can drop it",
         "run slabtop on the node: dentry and inode caches can be dropped"},
    };
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i].is_found) {
            defects_add(defects, DEFECT_HIDES_LEAK, gaps[i].cause, gaps[i].remedy);
        }
    }
}
