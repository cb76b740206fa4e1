/* The container's memory limit, from its cgroup files as grep -H prints them, or from VM.info and
 * crash logs. */
#include "parse/section.h"

/* cgroup v1 prints a number near 2^63 for no limit. */
#define NO_LIMIT (INT64_C(1) << 60)

/* The other limits, such as kernel_memory_limit_in_bytes, end in the same words. */
static bool scan_limit(Token *token) {
    Slice *text = &token->after;
    Amount *limit = &token->numbers[0];
    take(text, " ");
    if (!slice_is_empty(token->before) && token->before.end[-1] == '_') {
        return false;
    }
    if (!take_count(text, limit)) {
        *limit = UNKNOWN;
        return take(text, "max") || take(text, "unlimited") || take(text, "-1");
    }
    const Amount unit = take(text, " k") ? KIB : 1;
    *limit = *limit < NO_LIMIT / unit ? *limit * unit : UNKNOWN;
    token->needs_line_end = slice_is_empty(*text);
    return !is_letter(peek(*text, 0)) || unit == KIB;
}

/* An application may log this key too, but the JVM gives its figure a unit. */
static bool scan_limit_with_unit(Token *token) {
    return scan_limit(token) && (!is_known(token->numbers[0]) || token->after.at[-1] == 'k');
}

static LineResult keep_limit(Context *context) {
    *(Amount *)context->data = context->token.numbers[0];
    return LINE_TAKEN;
}

static const Rule rules[] = {
    /* /sys/fs/cgroup/memory.max:536870912 */
    {"memory.max:", ANY_STATE, scan_limit, keep_limit, .kind = KIND_MEMORY_LIMIT},
    {"memory.limit_in_bytes:", ANY_STATE, scan_limit, keep_limit, .kind = KIND_MEMORY_LIMIT},
    /* memory_limit_in_bytes: 524288 k */
    {"memory_limit_in_bytes:", ANY_STATE, scan_limit, keep_limit, .kind = KIND_MEMORY_LIMIT},
    {"memory_limit:", ANY_STATE, scan_limit_with_unit, keep_limit, .kind = KIND_MEMORY_LIMIT},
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
