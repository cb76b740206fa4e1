#include "judge/verdict.h"

enum {
    /* The log is written after the failure, and some memory is freed in between. */
    MACHINE_MARGIN = 256 * MIB,
    ADDRESS_MARGIN = 128 * MIB,
    CONTAINER_MARGIN = 64 * MIB,
    MAPPING_MARGIN = 100,
    USUAL_MAX_MAPPINGS = 65530,
    START_SECONDS = 5,
    MANY_THREADS = 1000,
    /* A healthy compilation asks for a few MB at a time. */
    LARGE_JIT_REQUEST = 32 * MIB,
    LARGE_JIT_MEMORY = 256 * MIB
};

static bool is_short(const Amount *facts, Amount left, Amount margin) {
    return is_known(left) && amount_subtract(left, amount_max(facts[FACT_REQUEST], 0)) < margin;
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

/* The kernel counts shared memory as cache, but cannot drop it. ZGC's heap is shared memory. */
static Amount left_in_container(const Sample *sample) {
    const Amount *facts = sample->crash->facts;
    const Amount limit = sample->facts[FACT_MEMORY_LIMIT];
    const Amount shared =
        sample->has_zgc_heap ? committed_heap(sample) : sample->facts[FACT_SHARED];
    const Amount droppable = amount_subtract(facts[FACT_CONTAINER_CACHE], positive(shared));
    const Amount used = amount_subtract(facts[FACT_CONTAINER_USE], positive(droppable));
    return limit > 0 ? excess(limit, used) : UNKNOWN;
}

/* No log states what counts against ulimit -d, but it is at least this much. */
static Amount least_data(const Sample *sample) {
    const Amount *facts = sample->facts;
    const Amount anonymous = amount_subtract(
        facts[FACT_RESIDENT], amount_add(facts[FACT_FILES], positive(facts[FACT_SHARED])));
    return amount_max(anonymous, sample->has_zgc_heap ? UNKNOWN : committed_heap(sample));
}

static bool lacks_mappings(const Amount *facts) {
    const Amount limit =
        is_known(facts[FACT_MAX_MAPPINGS]) ? facts[FACT_MAX_MAPPINGS] : USUAL_MAX_MAPPINGS;
    const Amount left = amount_subtract(limit, facts[FACT_MAPPINGS]);
    return is_known(left) && amount_magnitude(left) <= MAPPING_MARGIN;
}

/* Whether the system may have refused memory to what failed, which is at no limit of its own. */
static bool may_be_victim(const Crash *crash) {
    const Amount *facts = crash->facts;
    if (crash->failure == FAILURE_THREAD) {
        return !crash->thread_was_refused &&
               !(is_known(facts[FACT_MAX_TASKS]) && facts[FACT_TASKS] >= facts[FACT_MAX_TASKS] - 1);
    }
    return crash->failure == FAILURE_CODE_CACHE ||
           (crash->failure == FAILURE_METASPACE && !is_known(facts[FACT_MAX_METASPACE]));
}

/* What the failure itself names. Its line also says what asked last, which is no guide. */
static const ShortOf named_by_failure[FAILURE_COUNT] = {
    [FAILURE_THREAD] = SHORT_OF_THREADS,
    [FAILURE_CODE_CACHE] = SHORT_OF_CODE_CACHE,
    [FAILURE_HEAP] = SHORT_OF_HEAP,
    [FAILURE_METASPACE] = SHORT_OF_METASPACE,
    [FAILURE_CLASS_SPACE] = SHORT_OF_METASPACE,
    [FAILURE_ERROR] = SHORT_OF_NOTHING,
};

static void find_cause(Shortage *shortage) {
    const Crash *crash = shortage->sample->crash;
    const Amount *facts = crash->facts;
    const bool was_refused = crash->failure == FAILURE_THREAD && crash->thread_was_refused;
    const ShortOf named = was_refused ? SHORT_OF_PERMISSION : named_by_failure[crash->failure];
    const Amount addresses_left =
        amount_subtract(facts[FACT_MAX_ADDRESS_SPACE], facts[FACT_ADDRESS_SPACE]);
    const Amount data = least_data(shortage->sample);
    const Amount data_left = amount_subtract(facts[FACT_MAX_DATA], data);
    /* Memory that was never touched counts against ulimit -d too, as most of each stack does. */
    const Amount left_by_stacks =
        amount_subtract(facts[FACT_MAX_DATA], positive(data) + positive(facts[FACT_THREAD_STACKS]));
    const bool machine_is_full = shortage->request_exceeds_machine ||
                                 is_short(facts, shortage->machine_left, MACHINE_MARGIN / 4);
    /* The first that holds is the answer. A limit whose use the log does not state comes after all
     * that it does. */
    const struct {
        ShortOf what;
        bool holds;
        bool has_victims; /* it is known to make the system refuse memory */
        bool is_certain;
    } tests[] = {
        {SHORT_OF_MAPPINGS, lacks_mappings(facts), .has_victims = true, .is_certain = true},
        {SHORT_OF_ADDRESSES, is_short(facts, addresses_left, ADDRESS_MARGIN), .has_victims = true,
         .is_certain = true},
        {SHORT_OF_DATA, is_short(facts, data_left, ADDRESS_MARGIN), .has_victims = true,
         .is_certain = true},
        {SHORT_OF_MACHINE, shortage->machine_is_short, .has_victims = true,
         .is_certain = machine_is_full},
        {SHORT_OF_COMMIT, shortage->commit_is_short, .has_victims = true},
        {SHORT_OF_CONTAINER, .holds = is_short(facts, shortage->container_left, CONTAINER_MARGIN)},
        {SHORT_OF_ADDRESSES,
         .holds = is_known(facts[FACT_MAX_ADDRESS_SPACE]) && !is_known(addresses_left)},
        {SHORT_OF_DATA, .holds = is_short(facts, left_by_stacks, facts[FACT_MAX_DATA] / 2)},
        {SHORT_OF_32_BITS, .holds = crash->is_32_bit},
    };
    shortage->what = named;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        if (tests[i].holds &&
            (named == SHORT_OF_UNKNOWN || (tests[i].has_victims && may_be_victim(crash)))) {
            shortage->what = tests[i].what;
            shortage->victim = named;
            shortage->is_likely = !tests[i].is_certain || named != SHORT_OF_UNKNOWN;
            return;
        }
    }
}

/* Whether the stacks can be a quarter of what ran out. Only a part of each is in memory, so where
 * memory ran out they count for no more than the JVM held outside its heap. */
static bool stacks_are_large(const Shortage *shortage) {
    const Amount *facts = shortage->sample->crash->facts;
    const Amount reserved = facts[FACT_THREAD_STACKS];
    const Amount outside_heap =
        amount_subtract(shortage->held, positive(committed_heap(shortage->sample)));
    const Amount in_memory = is_known(outside_heap) ? amount_min(reserved, outside_heap) : reserved;
    /* A stack and its guard are two mappings. */
    const Amount mappings = amount_add(facts[FACT_JAVA_THREADS], facts[FACT_JAVA_THREADS]);
    const struct {
        Amount part;
        Amount whole;
    } shares[SHORT_OF_COUNT] = {
        [SHORT_OF_MAPPINGS] = {mappings, facts[FACT_MAPPINGS]},
        [SHORT_OF_ADDRESSES] = {reserved, facts[FACT_MAX_ADDRESS_SPACE]},
        [SHORT_OF_DATA] = {reserved, facts[FACT_MAX_DATA]},
        [SHORT_OF_MACHINE] = {in_memory, shortage->machine_size},
        [SHORT_OF_COMMIT] = {reserved, facts[FACT_MAX_COMMITTED]},
        [SHORT_OF_CONTAINER] = {in_memory, shortage->sample->facts[FACT_MEMORY_LIMIT]},
        [SHORT_OF_32_BITS] = {reserved, 2 * GIB}};
    return shares[shortage->what].whole > 0 &&
           shares[shortage->what].part >= shares[shortage->what].whole / 4;
}

/* Whether the machine ran out, and this JVM with its request was under one part of it. */
static bool wanted_less_than(const Shortage *shortage, Amount parts) {
    const Amount *facts = shortage->sample->crash->facts;
    const Amount wanted =
        amount_add(shortage->held, positive(facts[FACT_SWAP]) + positive(facts[FACT_REQUEST]));
    return shortage->what == SHORT_OF_MACHINE && is_known(wanted) && shortage->machine_size > 0 &&
           wanted < shortage->machine_size / parts;
}

static Consumer find_consumer(const Shortage *shortage) {
    const Sample *sample = shortage->sample;
    const Amount *facts = sample->crash->facts;
    const Amount request = amount_max(facts[FACT_REQUEST], 0);
    const Amount initial_heap = facts[FACT_INITIAL_HEAP];
    /* A heap with two generations asks for each by itself, and the young one is a third. */
    if (shortage->is_at_start && initial_heap > 0 && request >= initial_heap / 4 &&
        request - initial_heap <= initial_heap / 8) {
        return CONSUMER_INITIAL_HEAP;
    }
    /* The compiler asks for memory all the time, so it often fails first when it used little. */
    if (sample->crash->method != NULL && sample->crash->failure == FAILURE_ALLOCATION &&
        !wanted_less_than(shortage, 4) &&
        (request >= LARGE_JIT_REQUEST ||
         sample_size(sample, CATEGORY_COMPILER, KIND_CATEGORY) >= LARGE_JIT_MEMORY)) {
        return CONSUMER_JIT;
    }
    return shortage->has_many_threads && stacks_are_large(shortage) ? CONSUMER_THREAD_STACKS
                                                                    : CONSUMER_UNKNOWN;
}

static void measure(Shortage *shortage) {
    const Sample *sample = shortage->sample;
    const Crash *crash = sample->crash;
    const Amount *facts = crash->facts;
    const Amount with_swap =
        amount_add(crash->is_windows ? 0 : facts[FACT_RAM], facts[FACT_MACHINE_SWAP]);
    /* The sample that a console's lines follow is from before the death. Windows runs out of what
     * is committed, and the others of what is resident. */
    shortage->held = !crash->is_log      ? UNKNOWN
                     : crash->is_windows ? facts[FACT_COMMIT_CHARGE]
                                         : amount_subtract(sample->facts[FACT_RESIDENT],
                                                           heap_counted_again(sample));
    shortage->machine_size = facts[crash->is_windows ? FACT_MACHINE_SWAP : FACT_RAM];
    shortage->machine_left = left_on_machine(crash);
    shortage->request_exceeds_machine = with_swap > 0 && facts[FACT_REQUEST] > with_swap;
    shortage->machine_is_short = shortage->request_exceeds_machine ||
                                 is_short(facts, shortage->machine_left, MACHINE_MARGIN);
    /* Being above this limit is usual, and shows that the kernel overcommits. */
    shortage->commit_left =
        amount_subtract(facts[FACT_MAX_COMMITTED], facts[FACT_MACHINE_COMMITTED]);
    shortage->commit_is_short =
        shortage->commit_left >= 0 && is_short(facts, shortage->commit_left, MACHINE_MARGIN);
    shortage->container_left = left_in_container(sample);
    shortage->is_at_start = crash->is_uninitialized ||
                            (is_known(facts[FACT_UPTIME]) && facts[FACT_UPTIME] < START_SECONDS);
    shortage->has_many_threads = facts[FACT_JAVA_THREADS] >= MANY_THREADS;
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
        measure(&shortage);
        find_cause(&shortage);
        shortage.consumer = find_consumer(&shortage);
        shortage.others_held_most =
            wanted_less_than(&shortage, shortage.consumer == CONSUMER_UNKNOWN ? 2 : 4);
    }
    return shortage;
}
