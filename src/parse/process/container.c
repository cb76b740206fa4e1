/* The container's memory limit, from its cgroup files as grep -H prints them, or from VM.info and
 * crash logs. */
#include "parse/section.h"

/* For no limit, cgroup v1 prints a number near 2^63, and the JVM the same in KB. */
#define LARGEST_LIMIT (INT64_C(1) << 50)
#define OR_NONE "|max|unlimited|-1}"

static LineResult keep_limit(Context *context) {
    const Amount limit = context->token.numbers[0];
    *(Amount *)context->data = limit <= LARGEST_LIMIT ? limit : UNKNOWN;
    return LINE_TAKEN;
}

static const Rule rules[] = {
    /* /sys/fs/cgroup/memory.max:536870912 */
    {"^memory.max:{ |}{%count" OR_NONE, .action = keep_limit, .kind = KIND_MEMORY_LIMIT},
    {"^memory.limit_in_bytes:{ |}{%count" OR_NONE, .action = keep_limit, .kind = KIND_MEMORY_LIMIT},
    /* memory_limit_in_bytes: 524288 k */
    {"^memory_limit_in_bytes:{ |}{%amount" OR_NONE, .action = keep_limit,
     .kind = KIND_MEMORY_LIMIT},
    {"^memory_limit:{ |}{%kb" OR_NONE, .action = keep_limit, .kind = KIND_MEMORY_LIMIT},
};

static bool finish(Context *context) {
    Sample *sample = &context->builder->sample;
    const Amount limit = *(const Amount *)context->data;
    /* No JVM runs in less, so that figure is of something else. */
    sample->memory_limit = limit >= 4 * MIB || !is_known(limit) ? limit : sample->memory_limit;
    return true;
}

const Section container_section = {.name = "a memory limit",
                                   .early = EARLY_IS_USUAL,
                                   .spans_samples = true,
                                   .rules = RULES(rules),
                                   .data_size = sizeof(Amount),
                                   .finish = finish};
