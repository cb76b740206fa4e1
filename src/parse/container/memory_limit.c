/* The container's memory limit, from its cgroup files as grep -H prints them, or from VM.info and
 * crash logs. A limit holds for the rest of the file, until another is stated. */
#include "parse/section.h"

/* No JVM runs in less, so a smaller figure is of something else. */
#define SMALLEST_LIMIT (4 * MIB)

/* For no limit, cgroup v1 prints a number near 2^63, and the JVM prints the same in KB. */
#define LARGEST_LIMIT (INT64_C(1) << 50)

#define OR_NONE "|max|unlimited|-1}"

typedef struct {
    bool is_stated;
    Amount bytes; /* 0 for none */
} Limit;

static void keep_limit(Context *context) {
    Limit *limit = context->data;
    const Amount bytes = context->token.numbers[0];
    if (!is_known(bytes) || bytes > LARGEST_LIMIT) {
        *limit = (Limit){true, 0};
    } else if (bytes >= SMALLEST_LIMIT) {
        *limit = (Limit){true, bytes};
    }
}

static const Rule rules[] = {
    /* /sys/fs/cgroup/memory.max:536870912 */
    {"^memory.{max|limit_in_bytes}:{ |}{%count" OR_NONE, .action = keep_limit,
     .into = {FACT_MEMORY_LIMIT}},
    {"hierarchical_memory_limit %count", .action = keep_limit, .into = {FACT_MEMORY_LIMIT}},
    /* memory_limit_in_bytes: 524288 k */
    {"^memory_limit_in_bytes:{ |}{%amount" OR_NONE, .action = keep_limit,
     .into = {FACT_MEMORY_LIMIT}},
    {"^memory_limit:{ |}{%kb" OR_NONE, .action = keep_limit, .into = {FACT_MEMORY_LIMIT}},
};

static void finish(Context *context) {
    const Limit *limit = context->data;
    if (limit->is_stated) {
        context->builder->sample.facts[FACT_MEMORY_LIMIT] = limit->bytes;
    }
}

const Section memory_limit_section = {.name = "a memory limit",
                                      .early = EARLY_IS_USUAL,
                                      .spans_samples = true,
                                      .rules = RULES(rules),
                                      .data_size = sizeof(Limit),
                                      .finish = finish};
