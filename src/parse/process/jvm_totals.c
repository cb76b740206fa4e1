/* What the JVM tells without NMT: GC.heap_info, Compiler.codecache, VM.flags and VM.version, and
 * the same lines in VM.info and crash logs. */
#include "parse/section.h"
#include "scan/scanners.h"

enum {
    AWAITS_RANGE = 1 << 1,
    AWAITS_VERSION = 1 << 2,
    MAX_CODE_HEAPS = 3
};

typedef struct {
    uint64_t code_starts[MAX_CODE_HEAPS];
    size_t code_count;
    bool lacks_generation;
    bool has_log_header;
} JvmTotals;

/* range = start [", 0x" end-of-committed] ", 0x" end (")" | "]")
 * Sets numbers[1] to what is committed by the addresses, if there are three. */
static bool scan_range(Token *token) {
    Slice *text = &token->after;
    uint64_t middle = 0;
    if (!take_hex(text, &token->start) || !take(text, ", 0x") || !take_hex(text, &middle)) {
        return false;
    }
    token->end = middle;
    const bool has_three = take(text, ", 0x") && take_hex(text, &token->end);
    const bool is_ordered =
        token->start <= middle && middle <= token->end && token->end < INT64_MAX / 16;
    token->numbers[1] = has_three && is_ordered ? (Amount)(middle - token->start) : UNKNOWN;
    return is_ordered && (take(text, ")") || take(text, "]"));
}

/* generation = ["reserved " size ", committed "] size ", used " size " [0x" range
 * A young generation's total leaves out a survivor space, so its addresses count. G1's middle
 * address means nothing. */
static bool scan_generation(Token *token) {
    Slice *text = &token->after;
    Slice before = token->before;
    Amount unused = 0;
    if ((take(text, "reserved ") && !(take_size(text, &unused) && take(text, ", committed "))) ||
        !take_size(text, &token->numbers[0]) || !take(text, ", used ") ||
        !take_size(text, &unused) || !take(text, " [0x") || !scan_range(token)) {
        return false;
    }
    token->numbers[1] = drop_suffix(&before, "garbage-first heap ") ? UNKNOWN : token->numbers[1];
    token->numbers[0] = is_known(token->numbers[1]) ? token->numbers[1] : token->numbers[0];
    return true;
}

/* Both set numbers[0] to what is committed, and numbers[1] to the maximum. */
static bool scan_zgc(Token *token) {
    Slice *text = &token->after;
    return take_size(text, &token->numbers[0]) && take(text, ", capacity ") &&
           take_size(text, &token->numbers[0]) && take(text, ", max capacity ") &&
           take_size(text, &token->numbers[1]);
}

static bool scan_shenandoah(Token *token) {
    Slice *text = &token->after;
    token->numbers[1] = UNKNOWN; /* its range gives that */
    return take_size(text, &token->numbers[0]) && take(text, " committed, ");
}

static bool scan_metaspace(Token *token) {
    Slice *text = &token->after;
    return take_size(text, &token->numbers[0]) &&
           (!take(text, ", capacity ") || take_size(text, &token->numbers[1])) &&
           take(text, ", committed ") && take_size(text, &token->numbers[1]);
}

/* SoftMaxHeapSize is another flag, and on a command line the size has a unit. */
static bool scan_flag(Token *token) {
    Slice *text = &token->after;
    token->needs_line_end = true;
    return (slice_is_empty(token->before) || !is_letter(token->before.end[-1])) &&
           (take(text, "=") || take(text, " = ") || take(text, " := ")) &&
           take_count(text, &token->numbers[0]) && !is_letter(peek(*text, 0));
}

/* "17.0.15", "8.0_472" or "1.8.0_472". */
static bool scan_version(Token *token) {
    Slice *text = &token->after;
    Amount feature = 0;
    Amount update = 0;
    take(text, "1.");
    if (!take_count(text, &feature) || feature > 999) {
        return false;
    }
    const bool has_update = take(text, ".0.") && take_count(text, &update) && update <= 999;
    token->numbers[0] = feature * 1000 + (has_update ? update : 0);
    return true;
}

/* A JVM that fails as it starts gives no version. */
static bool scan_log_header(Token *token) {
    const char *build = slice_find(slice_head(token->after, 200), "(build ");
    token->after.at = build != NULL ? build + strlen("(build ") : token->after.at;
    if (build == NULL || !scan_version(token)) {
        token->numbers[0] = UNKNOWN;
    }
    return true;
}

static LineResult keep_figure(Context *context) {
    builder_set_fact(context->builder, context->rule->into[0], context->token.numbers[0]);
    return LINE_TAKEN;
}

/* A GC log repeats the heap's lines too, but only jcmd heads them with a process id. */
static bool is_answer_of_jcmd(const Context *context) {
    Slice above = heading_last_line(context->heading);
    return drop_suffix(&above, ":") && !slice_is_empty(take_last_while(&above, is_digit));
}

/* The second generation of a heap adjoins the first. */
static bool is_other_heap(const Context *context) {
    const Amount *facts = context->builder->sample.facts;
    return is_known(facts[FACT_HEAP_START]) &&
           (Amount)context->token.start != facts[FACT_HEAP_END] &&
           (Amount)context->token.end != facts[FACT_HEAP_START];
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

static LineResult keep_range(Context *context) {
    builder_set_fact(context->builder, FACT_HEAP_START, (Amount)context->token.start);
    builder_set_fact(context->builder, FACT_HEAP_END, (Amount)context->token.end);
    return LINE_TAKEN;
}

static LineResult add_generation(Context *context) {
    const Token *token = &context->token;
    JvmTotals *totals = context->data;
    Amount *facts = context->builder->sample.facts;
    if (!context->builder->is_open || !is_known(facts[FACT_HEAP_START])) {
        totals->lacks_generation = is_known(token->numbers[1]);
        keep_figure(context);
        return keep_range(context);
    }
    if (is_other_heap(context)) {
        return LINE_TAKEN;
    }
    totals->lacks_generation = false;
    facts[FACT_HEAP_START] = amount_min(facts[FACT_HEAP_START], (Amount)token->start);
    facts[FACT_HEAP_END] = amount_max(facts[FACT_HEAP_END], (Amount)token->end);
    facts[FACT_HEAP_COMMITTED] = amount_add(facts[FACT_HEAP_COMMITTED], token->numbers[0]);
    return LINE_TAKEN;
}

static LineResult keep_heap(Context *context) {
    Sample *sample = &context->builder->sample;
    if (is_known(sample->facts[FACT_HEAP_COMMITTED])) {
        return LINE_TAKEN;
    }
    sample->has_zgc_heap |= context->rule->scanner == scan_zgc;
    builder_set_fact(context->builder, FACT_HEAP_MAX, context->token.numbers[1]);
    return keep_figure(context);
}

static LineResult keep_metaspace(Context *context) {
    builder_set_fact(context->builder, FACT_METASPACE_COMMITTED, context->token.numbers[1]);
    return keep_figure(context);
}

static LineResult add_code_heap(Context *context) {
    JvmTotals *totals = context->data;
    Amount *sum = &context->builder->sample.facts[FACT_CODE_COMMITTED];
    size_t i = 0;
    while (i < totals->code_count && totals->code_starts[i] != context->token.start) {
        i++;
    }
    if (i == totals->code_count && i < MAX_CODE_HEAPS) {
        totals->code_starts[totals->code_count++] = context->token.start;
        *sum = amount_add(amount_max(*sum, 0), context->token.numbers[1]);
    }
    return LINE_TAKEN;
}

static LineResult open_log(Context *context) {
    JvmTotals *totals = context->data;
    totals->has_log_header = true;
    return keep_figure(context);
}

static const Rule rules[] = {
    /* PSYoungGen total 8704K, used 1653K [0xfd580000, 0xfe500000, 0x100000000) */
    {"total ", ANY_STATE, scan_generation, add_generation, .starts_block = repeats_generation,
     .into = {FACT_HEAP_COMMITTED}},
    /* ZHeap used 24M, capacity 64M, max capacity 128M */
    {"ZHeap used ", ANY_STATE, scan_zgc, keep_heap, .starts_block = repeats_heap,
     .into = {FACT_HEAP_COMMITTED}},
    /* 128M max, 128M soft max, 26624K committed, 20740K used */
    {"soft max, ", ANY_STATE, scan_shenandoah, keep_heap, AWAITS_RANGE,
     .starts_block = repeats_heap, .into = {FACT_HEAP_COMMITTED}},
    /* - [0xf8000000, 0x100000000) */
    {"- [0x", AWAITS_RANGE, scan_range, keep_range, STATE_START, .into = {FACT_HEAP_START}},
    /* Metaspace used 562K, committed 768K, reserved 1114112K */
    {"Metaspace used ", ANY_STATE, scan_metaspace, keep_metaspace, .into = {FACT_METASPACE_USED}},
    /* bounds [0x00007fc165400000, 0x00007fc165670000, 0x00007fc16c938000] */
    {"bounds [0x", ANY_STATE, scan_range, add_code_heap, .into = {FACT_CODE_COMMITTED}},
    /* -XX:MaxHeapSize=134217728 */
    {"MaxHeapSize", ANY_STATE, scan_flag, keep_figure, .into = {FACT_HEAP_MAX}},
    /* OpenJDK 64-Bit Server VM version 25.472-b08, and below it JDK 8.0_472 */
    {" VM version ", ANY_STATE, scan_rest_of_line, NULL, .next = AWAITS_VERSION},
    {"JDK ", AWAITS_VERSION, scan_version, keep_figure, STATE_START, .into = {FACT_JDK}},
    /* # JRE version: OpenJDK Runtime Environment (17.0.15+6) (build 17.0.15+6) */
    {"# JRE version:", ANY_STATE, scan_log_header, open_log, .starts_block = repeats_log_header,
     .into = {FACT_JDK}},
};

/* One generation of two is no heap. */
static bool finish(Context *context) {
    Amount *facts = context->builder->sample.facts;
    if (((const JvmTotals *)context->data)->lacks_generation) {
        facts[FACT_HEAP_COMMITTED] = facts[FACT_HEAP_START] = facts[FACT_HEAP_END] = UNKNOWN;
    }
    return true;
}

const Section jvm_totals_section = {.name = "the JVM's totals",
                                    .early = EARLY_IS_USUAL,
                                    .rules = RULES(rules),
                                    .data_size = sizeof(JvmTotals),
                                    .finish = finish};
