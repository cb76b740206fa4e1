/* What the JVM tells without NMT: GC.heap_info, Compiler.codecache, VM.flags and VM.version, and
 * the same lines in VM.info and crash logs. */
#include "parse/section.h"

/* What follows a version's first number, as in 17.0.15. */
#define UPDATE "{.0.%digits|}"

/* The last three numbers of a generation's line. */
enum {
    AT_START = 3,
    AT_MIDDLE, /* the end of what is committed; unknown if the line has only two addresses */
    AT_END
};

enum {
    AWAITS_RANGE = 1 << 1,
    AWAITS_VERSION = 1 << 2,
    AWAITS_SPACE = 1 << 3,
    MAX_CODE_HEAPS = 3
};

typedef struct {
    Amount code_starts[MAX_CODE_HEAPS];
    bool lacks_generation;
    bool has_log_header;
    bool has_epsilon_heap;
} JvmTotals;

static bool has_ordered_range(const Context *context) {
    const Amount *numbers = context->token.numbers;
    const Amount middle = is_known(numbers[AT_MIDDLE]) ? numbers[AT_MIDDLE] : numbers[AT_START];
    return is_known(numbers[AT_START]) && numbers[AT_START] <= middle && middle <= numbers[AT_END];
}

/* A GC log repeats the heap's lines too, but only jcmd prints a process id above them. */
static bool is_answer_of_jcmd(const Context *context) {
    Slice above = heading_last_line(context->heading);
    return drop_suffix(&above, ":") && !slice_is_empty(take_last_while(&above, is_digit));
}

/* The second generation of a heap adjoins the first. */
static bool is_other_heap(const Context *context) {
    const Amount *facts = context->builder->sample.facts;
    const Amount *numbers = context->token.numbers;
    return is_known(facts[FACT_HEAP_START]) && numbers[AT_START] != facts[FACT_HEAP_END] &&
           numbers[AT_END] != facts[FACT_HEAP_START];
}

static bool repeats_generation(const Context *context) {
    return is_other_heap(context) && is_answer_of_jcmd(context);
}

static bool repeats_heap(const Context *context) {
    return is_known(context->builder->sample.facts[FACT_HEAP_COMMITTED]) &&
           is_answer_of_jcmd(context);
}

static bool repeats_log_header(const Context *context) {
    return ((const JvmTotals *)context->data)->has_log_header;
}

/* A young generation's total leaves out a survivor space, so its addresses give the size. G1 has
 * one range for the whole heap, whose middle address means nothing. */
static void add_generation(Context *context) {
    JvmTotals *totals = context->data;
    Amount *facts = context->builder->sample.facts;
    const Amount *numbers = context->token.numbers;
    const bool is_one_of_two =
        is_known(numbers[AT_MIDDLE]) && !ends_with(context->token.before, "garbage-first heap ");
    const Amount committed = is_one_of_two ? numbers[AT_MIDDLE] - numbers[AT_START] : numbers[1];
    if (!context->builder->is_open || !is_known(facts[FACT_HEAP_START])) {
        totals->lacks_generation = is_one_of_two;
        builder_set_fact(context->builder, FACT_HEAP_COMMITTED, committed);
        keep_facts(context);
    } else if (!is_other_heap(context)) {
        totals->lacks_generation = false;
        facts[FACT_HEAP_START] = amount_min(facts[FACT_HEAP_START], numbers[AT_START]);
        facts[FACT_HEAP_END] = amount_max(facts[FACT_HEAP_END], numbers[AT_END]);
        facts[FACT_HEAP_COMMITTED] = amount_add(facts[FACT_HEAP_COMMITTED], committed);
    }
}

static void keep_zgc_heap(Context *context) {
    Sample *sample = &context->builder->sample;
    if (!is_known(sample->facts[FACT_HEAP_COMMITTED])) {
        sample->has_zgc_heap = true;
        keep_facts(context);
    }
}

static void keep_epsilon_heap(Context *context) {
    JvmTotals *totals = context->data;
    totals->has_epsilon_heap |= !is_known(context->builder->sample.facts[FACT_HEAP_START]);
    keep_facts(context);
}

/* Compiler.codecache and VM.info both list the code heaps, so each counts only once. */
static void add_code_heap(Context *context) {
    Amount *starts = ((JvmTotals *)context->data)->code_starts;
    const Amount start = context->token.numbers[0];
    const Amount committed = amount_subtract(context->token.numbers[1], start);
    for (size_t i = 0; i < MAX_CODE_HEAPS && starts[i] != start && committed >= 0; i++) {
        if (starts[i] == 0) {
            starts[i] = start;
            amount_add_to(&context->builder->sample.facts[FACT_CODE_COMMITTED], committed);
            return;
        }
    }
}

static void keep_version(Context *context) {
    const Amount feature = context->token.numbers[0];
    const Amount update = context->token.numbers[1];
    if (is_known(feature) && feature <= 999) {
        builder_set_fact(context->builder, FACT_JDK,
                         feature * 1000 + (is_known(update) && update <= 999 ? update : 0));
    }
}

static void open_log(Context *context) {
    JvmTotals *totals = context->data;
    totals->has_log_header = true;
    keep_version(context);
}

static const Rule rules[] = {
    /* PSYoungGen total 8704K, used 1653K [0xfd580000, 0xfe500000, 0x100000000) */
    {"total {reserved %size, committed |}%size, used %size [0x%hex, {0x%hex, |}0x%hex)",
     .when = has_ordered_range, .action = add_generation, .starts_block = repeats_generation,
     .into = {[AT_START] = FACT_HEAP_START, [AT_END] = FACT_HEAP_END}},
    {"ZHeap used %size, capacity %size, max capacity %size", .action = keep_zgc_heap,
     .starts_block = repeats_heap, .into = {FACT_NONE, FACT_HEAP_COMMITTED, FACT_HEAP_MAX}},
    /* Shenandoah: 128M max, 128M soft max, 26624K committed, 20740K used */
    {"soft max, %size committed, ", .next = AWAITS_RANGE, .starts_block = repeats_heap,
     .into = {FACT_HEAP_COMMITTED}},
    /* - [0xf8000000, 0x100000000) */
    {"- [0x%hex, 0x%hex)", AWAITS_RANGE, .next = STATE_START,
     .into = {FACT_HEAP_START, FACT_HEAP_END}},
    {"Epsilon Heap", .next = AWAITS_SPACE, .starts_block = repeats_heap},
    /* space 65536K, 33% used [0x00007f89ec600000, 0x00007f89edbb2820, 0x00007f89f0600000) */
    {"space %size,%text used [0x%hex, 0x%hex, 0x%hex)", AWAITS_SPACE, .action = keep_epsilon_heap,
     .next = STATE_START, .into = {FACT_HEAP_COMMITTED, FACT_HEAP_START, FACT_NONE, FACT_HEAP_END}},
    {"Metaspace used %size{, capacity %size|}, committed %size",
     .into = {FACT_METASPACE_USED, FACT_NONE, FACT_METASPACE_COMMITTED}},
    /* bounds [0x00007fc165400000, 0x00007fc165670000, 0x00007fc16c938000] */
    {"bounds [0x%hex, 0x%hex, 0x%hex]", .action = add_code_heap, .into = {FACT_CODE_COMMITTED}},
    /* -XX:MaxHeapSize=134217728, but not SoftMaxHeapSize */
    {"^MaxHeapSize{=| = | := }%count", .into = {FACT_HEAP_MAX}},
    {"^MaxRAMPercentage{=| = }%count", .into = {FACT_MAX_RAM_PERCENTAGE}},
    /* OpenJDK 64-Bit Server VM version 25.472-b08, and below it JDK 8.0_472 */
    {" VM version %rest", .next = AWAITS_VERSION},
    {"JDK {1.|}%digits" UPDATE, AWAITS_VERSION, .action = keep_version, .next = STATE_START,
     .into = {FACT_JDK}},
    /* # JRE version: OpenJDK Runtime Environment (17.0.15+6) (build 17.0.15+6)
     * A JVM that fails as it starts gives no version. */
    {"# JRE version:{%text(build |}{1.|}{%digits|}" UPDATE, .action = open_log,
     .starts_block = repeats_log_header, .into = {FACT_JDK}},
};

static void finish(Context *context) {
    Amount *facts = context->builder->sample.facts;
    const JvmTotals *totals = context->data;
    /* If only one of two generations was saved, or its range is damaged, the heap's size is
     * unknown. */
    if (totals->lacks_generation || facts[FACT_HEAP_END] < facts[FACT_HEAP_START]) {
        facts[FACT_HEAP_COMMITTED] = facts[FACT_HEAP_START] = facts[FACT_HEAP_END] = UNKNOWN;
    }
    /* Epsilon's space is only the committed start of its heap. */
    if (totals->has_epsilon_heap) {
        facts[FACT_HEAP_END] = amount_max(facts[FACT_HEAP_END],
                                          amount_add(facts[FACT_HEAP_START], facts[FACT_HEAP_MAX]));
    }
}

const Section jvm_totals_section = {.name = "the JVM's totals",
                                    .early = EARLY_IS_USUAL,
                                    .rules = RULES(rules),
                                    .data_size = sizeof(JvmTotals),
                                    .finish = finish};
