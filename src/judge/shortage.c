#include "judge/shortage.h"

/* The log is written after the failure, and some memory is freed in between. */
enum {
    MACHINE_MARGIN = 256 * MIB,
    ADDRESS_MARGIN = 128 * MIB,
    CONTAINER_MARGIN = 64 * MIB,
    MAPPING_MARGIN = 100
};

static bool is_short(const Crash *crash, Amount left, Amount margin) {
    return is_known(left) &&
           amount_subtract(left, amount_max(crash->figures[CRASH_REQUEST], 0)) < margin;
}

/* Free RAM alone says little. It leaves out the page cache, and Windows refuses memory while much
 * is free. */
static Amount left_on_machine(const Crash *crash) {
    const Amount *figures = crash->figures;
    if (crash->is_windows) {
        return figures[CRASH_FREE_SWAP];
    }
    const Amount cache = amount_add(figures[CRASH_ACTIVE_CACHE], figures[CRASH_INACTIVE_CACHE]);
    return amount_add(is_known(figures[CRASH_AVAILABLE_RAM])
                          ? figures[CRASH_AVAILABLE_RAM]
                          : amount_add(figures[CRASH_FREE_RAM], cache),
                      figures[CRASH_FREE_SWAP]);
}

static bool lacks_mappings(const Amount *figures) {
    const Amount limit =
        is_known(figures[CRASH_MAX_MAPPINGS]) ? figures[CRASH_MAX_MAPPINGS] : USUAL_MAX_MAPPINGS;
    const Amount left = amount_subtract(limit, figures[CRASH_MAPPINGS]);
    return is_known(left) && amount_magnitude(left) <= MAPPING_MARGIN;
}

/* The first that holds. The failure's own detail names the victim, and is no guide to the cause. */
static ShortOf find_cause(const Crash *crash, const Shortage *left) {
    const Amount *figures = crash->figures;
    const Amount max_addresses = figures[CRASH_MAX_ADDRESS_SPACE];
    const bool holds[SHORT_OF_COUNT] = {
        [SHORT_OF_METASPACE] =
            crash->failure == FAILURE_METASPACE || crash->failure == FAILURE_CLASS_SPACE,
        [SHORT_OF_HEAP] = crash->failure == FAILURE_HEAP,
        [SHORT_OF_THREADS] = crash->failure == FAILURE_THREAD,
        [SHORT_OF_MAPPINGS] = lacks_mappings(figures),
        [SHORT_OF_ADDRESSES] =
            is_known(max_addresses) &&
            (!is_known(figures[CRASH_ADDRESS_SPACE]) ||
             is_short(crash, amount_subtract(max_addresses, figures[CRASH_ADDRESS_SPACE]),
                      ADDRESS_MARGIN)),
        [SHORT_OF_MACHINE] = left->machine_is_short,
        /* Being above this limit is usual, and shows that the kernel overcommits. */
        [SHORT_OF_COMMIT] = left->commit >= 0 && is_short(crash, left->commit, MACHINE_MARGIN),
        [SHORT_OF_CONTAINER] = is_short(crash, left->container, CONTAINER_MARGIN),
        [SHORT_OF_32_BITS] = crash->is_32_bit};
    for (ShortOf what = 0; what < SHORT_OF_COUNT; what++) {
        if (holds[what]) {
            return what;
        }
    }
    return SHORT_OF_UNKNOWN;
}

Shortage shortage_find(const Plan *plan) {
    Shortage shortage = {0};
    for (const Sample *sample = plan->samples; sample < plan->samples + plan->count; sample++) {
        if (report_ran_out(sample->report)) {
            shortage.report = sample->report;
            shortage.deaths++;
        }
    }
    if (shortage.report != NULL) {
        const Crash *crash = shortage.report->crash;
        const Amount limit = shortage.report->memory_limit;
        shortage.machine = left_on_machine(crash);
        shortage.machine_is_short = is_short(crash, shortage.machine, MACHINE_MARGIN);
        shortage.commit =
            amount_subtract(crash->figures[CRASH_MAX_COMMITTED], crash->figures[CRASH_COMMITTED]);
        shortage.container =
            limit > 0 ? amount_subtract(limit, crash->figures[CRASH_CONTAINER_USE]) : UNKNOWN;
        shortage.what = find_cause(crash, &shortage);
    }
    return shortage;
}
