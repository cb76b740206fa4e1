#include "judge/shortage.h"

/* The log is written after the failure, and some memory is freed in between. */
enum {
    MACHINE_MARGIN = 256 * MIB,
    ADDRESS_MARGIN = 128 * MIB,
    CONTAINER_MARGIN = 64 * MIB,
    MAPPING_MARGIN = 100,
    USUAL_MAX_MAPPINGS = 65530
};

static bool is_short(const Crash *crash, Amount left, Amount margin) {
    return is_known(left) &&
           amount_subtract(left, amount_max(crash->facts[FACT_REQUEST], 0)) < margin;
}

/* Free RAM alone says little. It leaves out the page cache, and Windows refuses memory while much
 * is free. */
static Amount left_on_machine(const Crash *crash) {
    const Amount *figures = crash->facts;
    if (crash->is_windows) {
        return figures[FACT_FREE_SWAP];
    }
    const Amount cache = amount_add(figures[FACT_ACTIVE_CACHE], figures[FACT_INACTIVE_CACHE]);
    return amount_add(is_known(figures[FACT_AVAILABLE_RAM])
                          ? figures[FACT_AVAILABLE_RAM]
                          : amount_add(figures[FACT_FREE_RAM], cache),
                      figures[FACT_FREE_SWAP]);
}

static bool lacks_mappings(const Amount *figures) {
    const Amount limit =
        is_known(figures[FACT_MAX_MAPPINGS]) ? figures[FACT_MAX_MAPPINGS] : USUAL_MAX_MAPPINGS;
    const Amount left = amount_subtract(limit, figures[FACT_MAPPINGS]);
    return is_known(left) && amount_magnitude(left) <= MAPPING_MARGIN;
}

static ShortOf first_that_fits(const bool *fits, ShortOf from, ShortOf end) {
    while (from < end && !fits[from]) {
        from++;
    }
    return from < end ? from : SHORT_OF_UNKNOWN;
}

/* Whether the log shows that the thing which failed was at a limit of its own. */
static bool is_at_own_limit(const Crash *crash) {
    const Amount *figures = crash->facts;
    return crash->failure == FAILURE_THREAD
               ? is_known(figures[FACT_MAX_TASKS]) &&
                     figures[FACT_TASKS] >= figures[FACT_MAX_TASKS] - 1
               : crash->failure == FAILURE_CLASS_SPACE || is_known(figures[FACT_MAX_METASPACE]);
}

/* The failure's own detail names the victim, and is no guide to the cause. */
static void find_cause(const Crash *crash, Shortage *shortage) {
    const Amount *figures = crash->facts;
    const Amount addresses_left =
        amount_subtract(figures[FACT_MAX_ADDRESS_SPACE], figures[FACT_ADDRESS_SPACE]);
    const bool fits[SHORT_OF_COUNT] = {
        [SHORT_OF_NOTHING] = crash->failure == FAILURE_ERROR,
        [SHORT_OF_HEAP] = crash->failure == FAILURE_HEAP,
        [SHORT_OF_METASPACE] =
            crash->failure == FAILURE_METASPACE || crash->failure == FAILURE_CLASS_SPACE,
        [SHORT_OF_PERMISSION] = crash->failure == FAILURE_THREAD && crash->thread_was_refused,
        [SHORT_OF_THREADS] = crash->failure == FAILURE_THREAD,
        [SHORT_OF_MAPPINGS] = lacks_mappings(figures),
        [SHORT_OF_ADDRESSES] = is_short(crash, addresses_left, ADDRESS_MARGIN),
        [SHORT_OF_MACHINE] = shortage->machine_is_short,
        /* Being above this limit is usual, and shows that the kernel overcommits. */
        [SHORT_OF_COMMIT] =
            shortage->commit_left >= 0 && is_short(crash, shortage->commit_left, MACHINE_MARGIN),
        [SHORT_OF_CONTAINER] = is_short(crash, shortage->container_left, CONTAINER_MARGIN),
        [SHORT_OF_UNSEEN_ADDRESSES] =
            is_known(figures[FACT_MAX_ADDRESS_SPACE]) && !is_known(addresses_left),
        [SHORT_OF_32_BITS] = crash->is_32_bit};
    shortage->what = first_that_fits(fits, SHORT_OF_UNKNOWN, SHORT_OF_COUNT);
    const ShortOf deeper = first_that_fits(fits, SHORT_OF_MAPPINGS, SHORT_OF_COMMIT);
    if ((shortage->what == SHORT_OF_THREADS || shortage->what == SHORT_OF_METASPACE) &&
        deeper != SHORT_OF_UNKNOWN && !is_at_own_limit(crash)) {
        shortage->victim = shortage->what;
        shortage->what = deeper;
    }
    shortage->is_likely = shortage->what >= SHORT_OF_COMMIT ||
                          shortage->victim != SHORT_OF_UNKNOWN ||
                          (shortage->what == SHORT_OF_MACHINE &&
                           !is_short(crash, shortage->machine_left, MACHINE_MARGIN / 4));
}

static void note_deaths(Shortage *shortage, const PlanItem *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sample_ran_out(samples[i].sample)) {
            shortage->sample = samples[i].sample;
            shortage->deaths += samples[i].sample->crash->deaths;
        }
    }
}

Shortage shortage_find(const Plan *plan) {
    Shortage shortage = {0};
    note_deaths(&shortage, plan->items, plan->run_count == 0 ? plan->count : 0);
    for (size_t i = 0; i < plan->run_count; i++) {
        note_deaths(&shortage, plan->runs[i].items, plan->runs[i].count);
    }
    if (shortage.sample != NULL) {
        const Crash *crash = shortage.sample->crash;
        const Amount *figures = crash->facts;
        const Amount limit = shortage.sample->facts[FACT_MEMORY_LIMIT];
        const Amount used = amount_subtract(figures[FACT_CONTAINER_USE],
                                            amount_max(figures[FACT_CONTAINER_CACHE], 0));
        shortage.machine_left = left_on_machine(crash);
        shortage.machine_is_short = is_short(crash, shortage.machine_left, MACHINE_MARGIN);
        shortage.commit_left =
            amount_subtract(figures[FACT_MAX_COMMITTED], figures[FACT_MACHINE_COMMITTED]);
        shortage.container_left =
            limit > 0 && is_known(used) ? amount_max(amount_subtract(limit, used), 0) : UNKNOWN;
        find_cause(crash, &shortage);
    }
    return shortage;
}
