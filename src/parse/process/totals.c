/* Single figures on the whole process, from /proc/PID/status, VM.info and crash logs. */
#include "parse/section.h"

#include <inttypes.h>

/* Before glibc 2.33 the C heap's counters wrap at 4 GB, and the JVM warns of that whenever its
 * virtual size is larger. They cannot have wrapped if RSS and swap together are below this. The
 * margin is for blocks that were allocated and never touched. */
#define TOO_SMALL_TO_WRAP (3 * GIB)

#define C_HEAP "C-Heap outstanding allocations:%kb{, retained:%kb|}"

/* What the JVM has said of the C heap's figures. */
enum {
    C_HEAP_IS_EXACT = 1 << 1,
    C_HEAP_MAY_WRAP = 1 << 2
};

typedef struct {
    unsigned rules_used;  /* a bit for each rule that has given a resident size */
    Amount named_process; /* in a command such as cat /proc/977/status; 0 if there is none */
    LineNumber named_line;
    bool states_swapped_out;
    Amount swapped_out;
} Totals;

static const ProblemType problem_foreign = {
    "these figures are from process ",
    ", and are ignored; save them with the JVM's PID, or delete this line if it shows the JVM's PID on the host",
    .hides_resident = true};

static unsigned bit_of_rule(const Context *context) {
    return 1U << (context->rule - context->section->rules.items);
}

/* Both status and VM.info may stand in one sample, so only the same line again is a repeat. */
static bool repeats(const Context *context) {
    return (((const Totals *)context->data)->rules_used & bit_of_rule(context)) != 0;
}

static void keep_resident(Context *context) {
    keep_facts(context);
    ((Totals *)context->data)->rules_used |= bit_of_rule(context);
}

static void note_swapped_out(Context *context) {
    Totals *totals = context->data;
    totals->states_swapped_out = true;
    totals->swapped_out = context->token.numbers[0];
}

static void note_process(Context *context) {
    Totals *totals = context->data;
    totals->named_process = context->token.numbers[0];
    totals->named_line = context->line->number;
}

static const Rule rules[] = {
    /* VmRSS: 367252 kB */
    {"VmRSS:%kb", .action = keep_resident, .starts_block = repeats, .into = {FACT_RESIDENT}},
    {"RssAnon:%kb", .action = keep_resident, .starts_block = repeats, .into = {FACT_ANONYMOUS}},
    {"RssFile:%kb", .into = {FACT_FILES}},
    {"RssShmem:%kb", .into = {FACT_SHARED}},
    {"VmSwap:%kb", .into = {FACT_SWAP}},
    {"HugetlbPages:%kb", .into = {FACT_HUGETLB}},
    /* Resident Set Size: 69512K (peak: 69512K) (anon: 47212K, file: 22300K, shmem: 0K) */
    {"Resident Set Size:%kb{ (peak:%kb|}{) (anon:%kb|}{, file:%kb|}{, shmem:%kb|}",
     .action = keep_resident, .starts_block = repeats,
     .into = {FACT_RESIDENT, FACT_NONE, FACT_ANONYMOUS, FACT_FILES, FACT_SHARED}},
    /* current process WorkingSet (physical memory assigned to process): 460M, peak: 470M */
    {"(physical memory assigned to process): %size", .action = keep_resident,
     .starts_block = repeats, .into = {FACT_RESIDENT}},
    {"Swapped out:%kb", .action = note_swapped_out},
    /* C-Heap outstanding allocations: 18381K, retained: 2890K */
    {C_HEAP " (may have wrapped)", .next = C_HEAP_MAY_WRAP,
     .into = {FACT_C_HEAP, FACT_C_HEAP_RETAINED}},
    {C_HEAP, STATE_START | C_HEAP_IS_EXACT, .next = C_HEAP_IS_EXACT,
     .into = {FACT_C_HEAP, FACT_C_HEAP_RETAINED}},
    /* $ cat /proc/977/smaps_rollup */
    {"/proc/%count/{status|smaps_rollup}", .action = note_process},
};

/* A JVM that is pid 1 has another id on its host, so a different id does not mean another process.
 */
static bool is_foreign(const Totals *totals, const Builder *builder) {
    const Amount own = builder->sample.origin.process_id;
    return own > 1 && totals->named_process > 0 && totals->named_process != own &&
           builder->sample.map.mappings.count == 0 &&
           is_known(builder->sample.facts[FACT_RESIDENT]);
}

/* Older builds print one figure, which leaves out the large blocks. Under jemalloc both are 0. */
static bool trusts_c_heap(const Totals *totals, States state, const Amount *facts) {
    const Amount swap = totals->states_swapped_out ? totals->swapped_out : facts[FACT_SWAP];
    const Amount held = amount_add(facts[FACT_RESIDENT], swap);
    return facts[FACT_C_HEAP] > 0 && is_known(facts[FACT_C_HEAP_RETAINED]) &&
           (state == C_HEAP_IS_EXACT ||
            (state == C_HEAP_MAY_WRAP && is_known(held) && held < TOO_SMALL_TO_WRAP));
}

static void finish(Context *context) {
    const Totals *totals = context->data;
    Builder *builder = context->builder;
    Amount *facts = builder->sample.facts;
    builder_set_fact(
        builder, FACT_RESIDENT,
        amount_add(amount_add(facts[FACT_ANONYMOUS], facts[FACT_FILES]), facts[FACT_SHARED]));
    if (trusts_c_heap(totals, context->state, facts)) {
        builder_set_fact(builder, FACT_C_HEAP_IN_USE, facts[FACT_C_HEAP]);
    }
    if (is_foreign(totals, builder)) {
        builder_add_problem(builder, &problem_foreign, totals->named_line,
                            arena_format(builder->pool->arena,
                                         "%" PRId64 ", not from the JVM with PID %" PRId64,
                                         totals->named_process, builder->sample.origin.process_id));
        for (Fact figure = FACT_RESIDENT; figure <= FACT_HUGETLB; figure++) {
            facts[figure] = UNKNOWN;
        }
    }
}

const Section totals_section = {.name = "resident memory",
                                .rules = RULES(rules),
                                .data_size = sizeof(Totals),
                                .finish = finish};
