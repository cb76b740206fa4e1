#include "judge/verdict.h"

/* Under cgroup v1, a healthy group had 124 MB of the kernel's caches. */
#define LARGE_KERNEL_RISE (256 * MIB)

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

void gaps_find(const Ledger *ledger, Defects *defects) {
    const Plan *plan = ledger->plan;
    const Sample *first = ledger->first;
    const Sample *last = ledger->last;
    const bool has_zgc = has_any(evidence_of_collector(first) | evidence_of_collector(last), ZGC);
    const Amount kernel_rise = node_delta(tree_find_overall(ledger->tree, KIND_CONTAINER_KERNEL));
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
        {has_any(ledger->left_out, HAS_NMT), "too few samples have an NMT report",
         "capture every sample in the same way"},
        {has_any(ledger->left_out, HAS_SMAPS) ||
             (!ledger->balances[ACCOUNT_UNTRACKED].rise.has_trend && has_unusable_listing(plan)),
         "too few samples have a whole smaps",
         "save all of /proc/PID/smaps with each, as nmt-capture does"},
        {has_any(ledger->left_out, HAS_RESIDENT), "too few samples have a resident total",
         "capture every sample in the same way"},
        {has_zgc && first->has_pss != last->has_pss &&
             is_measured(&ledger->balances[ACCOUNT_RESIDENT]),
         "one resident total counts ZGC's heap once, and the other up to three times",
         "save /proc/PID/smaps with each sample"},
        {fact_rose(ledger, FACT_CHARGED_FILES) &&
             (cache_may_be_shared(first) || cache_may_be_shared(last)),
         "the container's cache grew, and without the line shmem it may be tmpfs",
         "save all of memory.stat, as nmt-capture does"},
        {fact_rose(ledger, FACT_CHARGED_SWAP) && !ledger_has(ledger, HAS_SMAPS),
         "the container's swap grew, so a leak may not show in its resident memory",
         "capture with nmt-capture PID, which saves the JVM's swap"},
        {kernel_rise >= LARGE_KERNEL_RISE && !is_known(last->facts[FACT_RECLAIMABLE_KERNEL]),
         "the container's kernel memory grew, and cgroup v1 does not say whether the kernel can drop it",
         "run slabtop on the node: dentry and inode caches can be dropped"},
    };
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        if (gaps[i].is_found) {
            defects_add(defects, DEFECT_HIDES_LEAK, gaps[i].cause, gaps[i].remedy);
        }
    }
}
